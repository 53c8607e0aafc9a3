// The sprites of the side view.
import {
  at,
  box,
  disc,
  drawing,
  gradient,
  line,
  moved,
  outline,
  oval,
  shape,
  star,
  strip,
  times,
  within,
} from './svg.js';

/** @type {(name: string, width: number, height: number, lobes: number[][]) => import('./svg.js').Drawing} */
function cloud(name, width, height, lobes) {
  const foot = height * 0.36;
  const body =
    box(2, height - 2 - foot, width - 4, foot, foot / 2, '#d7eefc') +
    lobes.map(([x, y, r]) => disc(x, y, r, '#d7eefc')).join('');
  const lit =
    box(0, height - 6 - foot * 1.2, width - 10, foot, foot / 2, '#fff') +
    lobes.map(([x, y, r]) => disc(x - r * 0.07, y - r * 0.1, r, '#fff')).join('');
  return drawing(name, width, height, body, within(body, lit));
}

export const clouds = () => [
  cloud('cloud0', 128, 56, [
    [44, 30, 21],
    [76, 26, 24],
    [100, 38, 14],
  ]),
  cloud('cloud1', 208, 88, [
    [52, 54, 28],
    [98, 42, 40],
    [148, 52, 30],
  ]),
  cloud('cloud2', 328, 136, [
    [66, 88, 40],
    [128, 62, 58],
    [202, 70, 48],
    [260, 90, 38],
  ]),
];

function robot() {
  const ink = outline('#3c4a7d', 5);
  const head = box(40, 84, 208, 164, 46, '#b9c8ee');
  const ear = box(-14, -32, 34, 64, 12, '#ff7a6b', ink) + line('M-4-18V2', '#ffc0b0', 4);
  const neck = times(
    9,
    (i) =>
      box(108, 412 - i * 22, 72, 24, 11, i % 2 ? '#8fa1d6' : '#a9b9e6', ink) +
      line(`M122 ${421 - i * 22}h18`, '#dfe8ff', 3.5),
  );
  const teeth =
    box(106, 208, 76, 22, 11, '#fff', outline('#3c4a7d', 4)) + line('M125 209v20M144 209v20M163 209v20', '#3c4a7d', 3);
  const bulb =
    gradient('radial', ['#ffe9a8ff', '#ffe9a888', '#ffe9a800'], (fill) => disc(144, 30, 30, fill)) +
    disc(144, 30, 14, '#ff5d73', ink) +
    disc(139, 25, 4, '#ffd9de');
  return drawing(
    'robot',
    288,
    440,
    neck,
    line('M144 76V40', '#3c4a7d', 7),
    bulb,
    box(120, 68, 48, 30, 12, '#ffcf3f', ink),
    at(28, 168, 1, ear),
    moved('translate(260 168) scale(-1 1)', ear),
    head,
    within(head, box(30, 74, 206, 162, 46, '#e3ebff'), line('M56 122Q60 100 86 98H104', '#fff', 7)),
    box(40, 84, 208, 164, 46, 'none', ink),
    gradient('linear', ['#2b3566', '#3d4d92'], (fill) => box(64, 116, 160, 78, 34, fill, ink)),
    line('M196 126Q210 129 214 142', '#7382c4', 4),
    oval(78, 214, 13, 8, '#ffa9b4'),
    oval(210, 214, 13, 8, '#ffa9b4'),
    teeth,
    times(3, (i) => disc(186 + i * 12, 100, 3, '#8fa1d6')),
  );
}

function eyes() {
  /** @type {(eye: string) => string} */
  const pair = (eye) => at(28, 32, 1, eye) + at(100, 32, 1, eye);
  /** @type {(look: number, height: number) => string} */
  const open = (look, height) =>
    oval(look, 0, 20, height + 4, '#6ff3ff30') +
    oval(look, 0, 15, height, '#6ff3ff') +
    disc(look - 5, -height * 0.4, height * 0.26, '#fff');
  return strip(
    'eyes',
    128,
    64,
    [open(0, 20), open(-6, 20), open(6, 20), open(0, 9), line('M-14 6Q0-14 14 6', '#6ff3ff', 7)].map(pair),
  );
}

/** @type {(frame: number) => string} */
function cupcake(frame) {
  const feathers =
    shape(
      'M0 0C8-24 34-36 58-32C62-22 54-16 47-15C53-8 46 0 37-2C39 7 29 11 22 7C16 13 4 12 0 0Z',
      '#fff',
      outline('#8fb4e0', 3),
    ) + line('M14-5Q28-16 44-16M15 1Q26-4 35-3', '#cfe2f7', 2.5);
  const wing = moved(`translate(27 10) rotate(${8 + 30 * Math.cos((frame * Math.PI) / 4)})`, feathers);
  const cup = shape('M-35 4H35L27 44Q26 50 19 50H-19Q-26 50-27 44Z', '#ffd98a');
  const icing =
    'M-36 12C-50 10-48-12-34-14C-38-28-24-35-16-34C-14-48 14-48 16-34' +
    'C24-35 38-28 34-14C48-12 50 10 36 12Q27 20 18 12Q9 20 0 12Q-9 20-18 12Q-27 20-36 12Z';
  const sprinkles = [
    [-28, -2, 30, '#fff'],
    [-10, -22, -30, '#6fe0ff'],
    [16, -24, 50, '#fff27a'],
    [28, -1, -40, '#6fe0ff'],
    [2, 1, 10, '#fff27a'],
    [-22, -21, 70, '#fff'],
  ];
  return at(
    96,
    76,
    1,
    wing,
    moved('scale(-1 1)', wing),
    cup,
    within(
      cup,
      times(5, (i) => line(`M${(i - 2) * 15} 0L${(i - 2) * 11} 52`, '#ffc561', 5)),
      oval(0, 10, 44, 13, '#e8973c66'),
    ),
    cup.replace('#ffd98a"', 'none" stroke="#c9803a" stroke-width="3"'),
    oval(-11, 30, 3, 4.2, '#5b3524'),
    oval(11, 30, 3, 4.2, '#5b3524'),
    line('M-5 37Q0 42 5 37', '#5b3524', 2.5),
    oval(-19, 37, 4, 2.6, '#ff8f8f'),
    oval(19, 37, 4, 2.6, '#ff8f8f'),
    shape(icing, '#ff9ec7', outline('#d95b96', 3)),
    line('M-34-14Q-4-4 26-14M-16-34Q-2-28 10-32', '#ee77ad', 3),
    ...sprinkles.map(([x, y, angle, colour]) =>
      moved(`translate(${x} ${y}) rotate(${angle})`, box(-4, -1.6, 8, 3.2, 1.6, String(colour))),
    ),
    line('M1-56Q3-67 11-70', '#3f9d55', 2.6),
    disc(0, -50, 9.5, '#f43f5e', outline('#b8234a', 2.5)),
    disc(-3, -53, 2.6, '#ffd0d8'),
  );
}

const sun = () =>
  drawing(
    'sun',
    256,
    256,
    gradient('radial', ['#fffbe0ff', '#fffbe0c0', '#fffbe038', '#fffbe000'], (fill) => disc(128, 128, 128, fill)),
    at(128, 128, 1, shape(star(68, 55, 14), '#ffeb94', outline('#ffeb94', 7))),
    gradient('linear', ['#ffe55c', '#ffc933'], (fill) => disc(128, 128, 47, fill)),
    line('M103 124Q110 115 117 124M139 124Q146 115 153 124M117 139Q128 151 139 139', '#d9821a', 4),
    oval(100, 137, 7, 4.5, '#ffa066'),
    oval(156, 137, 7, 4.5, '#ffa066'),
  );

export const meadowSprites = () => [
  drawing(
    'sky',
    8,
    448,
    gradient('linear', ['#3fa9f5', '#6cc6fa', '#a5e2fc', '#dff6f4', '#fff6d9'], (fill) =>
      box(-1, -1, 10, 450, 0, fill),
    ),
  ),
  robot(),
  sun(),
  ...clouds(),
  strip('cupcake', 192, 136, [0, 1, 2, 3, 4].map(cupcake)),
  eyes(),
];
