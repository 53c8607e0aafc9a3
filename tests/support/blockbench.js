// Blockbench projects for tests, and their poses by three.js's own curves and hierarchy, as Blockbench draws them.
import {
  BoxGeometry,
  BufferGeometry,
  CubicBezierCurve,
  Euler,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  Quaternion,
  SplineCurve,
  Vector2,
  Vector3,
} from 'three';
import Molang from 'molangjs/dist/molang.esm.js';
import { PNG } from 'pngjs';

import { paint } from './frames.js';

const SIDES = ['east', 'west', 'up', 'down', 'south', 'north']; // In the order of a BoxGeometry.
const eulerOf = (angles = [0, 0, 0], order = 'ZYX') => new Euler(...angles.map(MathUtils.degToRad), order);

/** Three groups in a chain, with every kind of element and keyframe. */
export function randomProject(seed, version) {
  MathUtils.seededRandom(seed);
  const random = (size) => Math.round((2 * MathUtils.seededRandom() - 1) * size * 100) / 100;
  const triple = (size) => [random(size), random(size), random(size)];
  const pick = (items) => items[Math.floor(MathUtils.seededRandom() * items.length)];
  const texel = () => 8 + Math.round(random(8));

  const cube = (uuid) => ({
    uuid,
    from: triple(3).map((n) => n - 4),
    to: triple(3).map((n) => n + 4),
    origin: triple(6),
    rotation: triple(60),
    inflate: 0.25,
    faces: Object.fromEntries(
      SIDES.map((side, i) => [
        side,
        { uv: [texel(), texel(), texel(), texel()], rotation: (90 * i) % 360, texture: i === 5 ? null : 0 },
      ]),
    ),
  });
  const sail = {
    uuid: 'sail',
    type: 'mesh',
    origin: triple(6),
    rotation: triple(60),
    vertices: { a: [0, 0, 0], b: [8, 0, 0], c: [0, 9, 0], d: [8, 9, 0] },
    faces: { f: { vertices: ['a', 'b', 'c', 'd'], uv: { a: [0, 0], b: [8, 0], c: [0, 9], d: [8, 9] }, texture: 0 } },
  };
  const groups = ['hull', 'mast', 'mast'].map((name, i) => ({
    name,
    uuid: `g${i}`,
    origin: triple(8),
    rotation: triple(40),
  }));
  const node = (i, ...children) => ({ ...(version === '5.0' ? { uuid: `g${i}` } : groups[i]), children });

  const keyframes = (channel, size, rest) =>
    [0.1, 0.5, 0.9, 1.4, 2].map((time) => {
      const interpolation = pick(['linear', 'catmullrom', 'catmullrom', 'bezier', 'step']);
      const point = () => ({ x: `${rest + random(size)}\n`, y: rest + random(size), z: `${rest + random(size)}` });
      const handle = () => triple(0.15).map((n) => n + 0.2);
      return {
        channel,
        time: time === 2 ? time : time + random(0.09),
        interpolation,
        data_points: interpolation === 'step' && random(1) > 0 ? [point(), point()] : [point()],
        ...(interpolation === 'bezier' && {
          bezier_left_time: handle().map((n) => -n),
          bezier_left_value: triple(size / 2),
          bezier_right_time: handle(),
          bezier_right_value: triple(size / 2),
        }),
      };
    });
  const animation = (name, loop) => ({
    name,
    loop,
    length: 2,
    animators: Object.fromEntries(
      groups.map(({ uuid }, i) => [
        uuid,
        {
          quaternion_interpolation: version === '5.0' && i === 1,
          keyframes: [
            ...keyframes('rotation', 50, 0),
            ...keyframes('position', 5, 0),
            ...keyframes('scale', 0.3, 1),
          ].reverse(),
        },
      ]),
    ),
  });
  const png = PNG.sync.write(paint(32, 32, (x, y) => [8 * x, 8 * y, 255 * ((x + y) % 2), 255]));
  return {
    meta: { format_version: version, model_format: 'free' },
    resolution: { width: 16, height: 16 },
    elements: [cube('c0'), cube('c1'), cube('loose'), sail, { ...cube('hidden'), visibility: false }],
    groups: version === '5.0' ? groups : undefined,
    outliner: [node(0, 'c0', 'hidden', node(1, node(2, 'sail'), 'c1')), 'loose'],
    textures: [{ name: 'skin.png', source: `data:image/png;base64,${png.toString('base64')}` }],
    animations: [animation('sway', 'loop'), animation('sink', 'hold')],
  };
}

function cubeGeometry({ from, to, origin = [0, 0, 0], inflate = 0, faces }) {
  const box = new BoxGeometry(...to.map((n, i) => n - from[i] + 2 * inflate));
  box.translate(...to.map((n, i) => (n + from[i]) / 2 - origin[i]));
  const [positions, uvs] = [[], []];
  SIDES.forEach((side, index) => {
    const { uv, rotation = 0, texture } = faces[side];
    if (texture === null) return;
    for (let i = 4 * index; i < 4 * index + 4; i++) {
      positions.push(...new Vector3().fromBufferAttribute(box.attributes.position, i));
      const { x, y } = new Vector2()
        .fromBufferAttribute(box.attributes.uv, i)
        .rotateAround(new Vector2(0.5, 0.5), MathUtils.degToRad(rotation));
      uvs.push(MathUtils.lerp(uv[0], uv[2], x), MathUtils.lerp(uv[3], uv[1], y));
    }
  });
  return { positions, uvs };
}

function meshGeometry({ vertices, faces }) {
  const corners = Object.values(faces).flatMap((face) => face.vertices.map((name) => [vertices[name], face.uv[name]]));
  return { positions: corners.flatMap(([position]) => position), uvs: corners.flatMap(([, uv]) => uv) };
}

let molang;

/** One axis of one channel. */
function valueAt(keys, axis, time, loops, sign) {
  const name = 'xyz'[axis];
  const number = (text) => sign * molang.parse(text);
  const [reached, left] = [(key) => number(key.data_points[0][name]), (key) => number(key.data_points.at(-1)[name])];
  const index = keys.findLastIndex((key) => key.time <= time);
  const [from, to] = [keys[index], keys[index + 1]];
  if (!from) return reached(to);
  if (!to || from.interpolation === 'step') return left(from);
  const along = (time - from.time) / (to.time - from.time);
  const kinds = [from.interpolation, to.interpolation];
  if (kinds.includes('catmullrom')) {
    const wraps = loops && keys.length > 2;
    const earlier = from.data_points.length === 1 && (keys[index - 1] ?? (wraps && keys.at(-2)));
    const later = to.data_points.length === 1 && (keys[index + 2] ?? (wraps && keys[1]));
    const values = [...(earlier ? [left(earlier)] : []), left(from), reached(to), ...(later ? [reached(later)] : [])];
    return new SplineCurve(values.map((value) => new Vector2(0, value))).getPoint(
      (along + (earlier ? 1 : 0)) / (values.length - 1),
    ).y;
  }
  if (!kinds.includes('bezier')) return MathUtils.lerp(left(from), reached(to), along);
  const handle = (key, value, side, usual) =>
    new Vector2(
      MathUtils.clamp(key.time + (key[`bezier_${side}_time`]?.[axis] ?? usual), from.time, to.time),
      value + sign * (key[`bezier_${side}_value`]?.[axis] ?? 0),
    );
  const curve = new CubicBezierCurve(
    new Vector2(from.time, left(from)),
    handle(from, left(from), 'right', 0.1),
    handle(to, reached(to), 'left', -0.1),
    new Vector2(to.time, reached(to)),
  );
  return curve.getPoints(4000).find(({ x }) => x >= time).y;
}

function animate(group, rest, animator, time, loops, isOld) {
  const keysOf = (channel) =>
    (animator?.keyframes ?? []).filter((key) => key.channel === channel).sort((a, b) => a.time - b.time);
  const at = (keys, when, signs, still) =>
    [0, 1, 2].map((axis) => (keys.length ? valueAt(keys, axis, when, loops, isOld ? signs[axis] : 1) : still));
  const turned = (keys, when) => eulerOf(at(keys, when, [-1, -1, 1], 0).map((angle, axis) => angle + rest[axis]));
  const turns = keysOf('rotation');
  group.position.add(new Vector3(...at(keysOf('position'), time, [-1, 1, 1], 0)));
  group.scale.set(...at(keysOf('scale'), time, [1, 1, 1], 1));
  group.rotation.copy(turned(turns, time));

  const index = turns.findLastIndex((key) => key.time <= time);
  const [from, to] = [turns[index], turns[index + 1]];
  if (!animator?.quaternion_interpolation || !from || !to || from.interpolation === 'step') return;
  const [start, end] = [turned([from], Infinity), turned([to], -Infinity)].map((euler) =>
    new Quaternion().setFromEuler(euler),
  );
  group.quaternion.copy(start.slerp(end, (time - from.time) / (to.time - from.time)));
}

/** Every corner of every face, in metres. Each has its `uv`, in the project's own units. */
export function poseProject(project, animation, time) {
  molang = new Molang();
  const placeholders = (project.animation_variable_placeholders ?? '')
    .split('\n')
    .map((line) => line.split('=').map((side) => side.trim()));
  Object.assign(molang.global_variables, Object.fromEntries(placeholders), {
    'query.anim_time': time,
    'query.life_time': time,
  });
  const scene = new Group();
  scene.scale.setScalar(1 / 16);
  const add = (entry, parent, above) => {
    const isElement = typeof entry === 'string';
    const own = isElement
      ? project.elements.find(({ uuid }) => uuid === entry)
      : (project.groups?.find(({ uuid }) => uuid === entry.uuid) ?? entry);
    if (isElement && own.visibility === false) return;
    const { origin = [0, 0, 0], rotation = [0, 0, 0] } = own;
    const object = isElement ? new Mesh(new BufferGeometry()) : new Group();
    object.position.set(...origin.map((n, i) => n - above[i]));
    object.rotation.copy(eulerOf(rotation, own.type === 'mesh' ? 'XYZ' : 'ZYX'));
    parent.add(object);
    if (isElement) {
      const { positions, uvs } = (own.type === 'mesh' ? meshGeometry : cubeGeometry)(own);
      object.geometry.attributes = {
        position: new Float32BufferAttribute(positions, 3),
        uv: new Float32BufferAttribute(uvs, 2),
      };
      return;
    }
    animate(
      object,
      rotation,
      animation?.animators?.[own.uuid],
      time,
      animation?.loop === 'loop',
      project.meta.format_version < '5',
    );
    for (const child of entry.children) add(child, object, origin);
  };
  for (const entry of project.outliner) add(entry, scene, [0, 0, 0]);
  return cornersOf(scene);
}

/** The vertices of a three.js scene, each with its `uv`. */
export function cornersOf(scene) {
  const corners = [];
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
      const uv = new Vector2().fromBufferAttribute(mesh.geometry.attributes.uv, i);
      corners.push(Object.assign(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld), { uv }));
    }
  });
  return corners;
}
