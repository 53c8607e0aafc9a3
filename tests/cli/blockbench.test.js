// Blockbench projects in zoetrope-tiger, beside Blockbench's own export and three.js.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import validator from 'gltf-validator';

import { cornersOf, poseProject, randomProject } from '../support/blockbench.js';
import { assertRefused, nativePicture, samples, scratch, tryDemo, withoutSamples } from '../support/native.js';
import { cloudGap, diagonalOf, largestGap, loadWithThree, poseWithThree, readObj } from '../support/poses.js';

const folder = scratch();
const sample = (name) => path.join(samples, 'bbmodel', name);

function write(name, project) {
  writeFileSync(path.join(folder, name), JSON.stringify(project));
  return path.join(folder, name);
}

/** Returns the warnings. */
function tiger(...args) {
  const { status, stderr } = tryDemo('tiger', [...args, '--size', '16x16', '--msaa', 0]);
  assert.equal(status, 0, stderr);
  return stderr;
}

function ourPose(file, clip, time) {
  tiger(file, '--clip', clip, '--time', time, '--export-pose', path.join(folder, 'pose.obj'));
  return readObj(readFileSync(path.join(folder, 'pose.obj'), 'utf8')).points;
}

async function exported(file) {
  const glb = path.join(folder, 'out.glb');
  const warnings = tiger(file, '--export-gltf', glb);
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(glb)));
  assert.deepEqual([issues.numErrors, issues.numWarnings], [0, 0], JSON.stringify(issues.messages.slice(0, 5)));
  return Object.assign(await loadWithThree(glb), { warnings });
}

/** For a model of one texture, which is then the whole atlas. */
function assertSameUvs(ours, theirs, uvSize) {
  const near = 0.001 * diagonalOf(ours);
  for (const corner of theirs) {
    const isIt = (own) =>
      own.distanceTo(corner) < near && own.uv.distanceTo(corner.uv.clone().divideScalar(uvSize)) < 0.002;
    assert.ok(ours.some(isIt), `no corner at ${corner.toArray()} has the UV ${corner.uv.toArray()}`);
  }
}

/** Our shader and our export, each against the project as three.js plays it. Returns the export and the worst gap. */
async function checkProject(file, shares) {
  const project = JSON.parse(readFileSync(file, 'utf8'));
  const gltf = await exported(file);
  assert.deepEqual(
    gltf.animations.map(({ name }) => name),
    project.animations.map(({ name }) => name),
  );
  let worst = 0;
  for (const [index, animation] of project.animations.entries()) {
    const ours = ourPose(file, animation.name, 0.437 * animation.length);
    assert.ok(largestGap(ours, poseWithThree(gltf, index, 0.437 * animation.length)) < 0.002 * diagonalOf(ours));
    for (const time of shares.map((share) => share * animation.length)) {
      const truth = poseProject(project, animation, time);
      worst = Math.max(worst, cloudGap(poseWithThree(gltf, index, time), truth) / diagonalOf(truth));
      assert.ok(worst < 0.005, `${animation.name} at ${time}: ${worst}`);
    }
  }
  return { project, gltf, worst };
}

const SHARES = Array.from({ length: 23 }, (_, i) => (i + 0.37) / 23);

test('projects of both formats, with every kind of keyframe, play as three.js plays them', async (t) => {
  for (const [seed, version] of ['4.10', '5.0', '4.5', '5.0'].entries()) {
    const { project, gltf, worst } = await checkProject(
      write('random.bbmodel', randomProject(seed + 1, version)),
      SHARES,
    );
    assert.equal(gltf.warnings, '');
    assertSameUvs(cornersOf(gltf.scene), poseProject(project), 16);
    t.diagnostic(`format ${version}: ${worst}`);
  }
});

test(
  "the scarecrow poses as Blockbench's own export does, at keys and between them",
  { skip: withoutSamples },
  async (t) => {
    const theirs = await loadWithThree(sample('scarecrow/scareCrow.glb'));
    // Exported as an armature, a joint's position keys repeat the offset that its parent already has, and the limbs
    // fly apart in any player. That offset is taken out.
    for (const track of theirs.animations.flatMap(({ tracks }) => tracks)) {
      const [joint, property] = track.name.split('.');
      const { position } = theirs.scene.getObjectByName(joint).parent;
      if (property === 'position') track.values = track.values.map((value, i) => value - position.getComponent(i % 3));
    }
    const file = sample('scarecrow/scarecrow.bbmodel');
    assertSameUvs(cornersOf((await exported(file)).scene), cornersOf(theirs.scene), 1);
    let worst = 0;
    for (const [index, { name, tracks }] of theirs.animations.entries()) {
      const keys = [...new Set(tracks.flatMap(({ times }) => [...times]))].sort((a, b) => a - b);
      for (const time of keys.slice(0, -1).flatMap((key, i) => [key, 0.7 * key + 0.3 * keys[i + 1]])) {
        const truth = poseWithThree(theirs, index, time);
        worst = Math.max(worst, cloudGap(ourPose(file, name, time), truth) / diagonalOf(truth));
        assert.ok(worst < 0.005, `${name} at ${time}: ${worst}`);
      }
    }
    t.diagnostic(`worst: ${worst}`);
  },
);

test('every sample exports validly and plays as it should', { skip: withoutSamples }, async (t) => {
  for (const name of ['scarecrow/scarecrow', 'toms-mobs/lobster', 'toms-mobs/mantaray', 'knight/knight']) {
    const { gltf, worst } = await checkProject(sample(`${name}.bbmodel`), [0.11, 0.29, 0.57, 0.93]);
    assert.doesNotMatch(gltf.warnings, /Molang/);
    t.diagnostic(`${name}: ${worst}`);
  }
});

/** One cube on one group, with an animation for each `[length, channel, x, y, z]`. */
const scripted = (animations, more = {}) => ({
  ...randomProject(1, '5.0'),
  animations: animations.map(([length, channel, x, y = 0, z = 0], i) => ({
    name: `a${i}`,
    loop: 'loop',
    length,
    animators: { g1: { keyframes: [{ channel, time: 0, data_points: [{ x, y, z }] }] } },
    ...more,
  })),
  animation_variable_placeholders: 'variable.speed = 45 * 2',
});

test('Molang plays as molangjs evaluates it', async () => {
  // Its ease_in_bounce eases both ways, and two of its elastic easings have other periods than Penner's.
  const easings = ['quad', 'cubic', 'quart', 'quint', 'sine', 'expo', 'circ', 'back', 'bounce'].flatMap((shape) =>
    ['in', 'out', 'in_out'].map((way) => `math.ease_${way}_${shape}(-4, 9, T / 2)`),
  );
  const scripts = [
    'Math.Sin(Q.Anim_Time * 360) * 7 - -2',
    'math.cos(query.life_time * variable.speed) * 8 / 2 / 2',
    '10 - T - 3 * T * T',
    'T > 0.7 && T <= 1.5 ? 4 : -T',
    'v.a = T * 3; t.b = v.a - 1; return t.b * 2;',
    '(v.unset ?? 5) * T',
    'math.abs(T - 1) * 6 + 3 / 0',
    'math.clamp(T * 9, 2, 11)',
    'math.pow(T, 2) + math.sqrt(T + 1)',
    'math.exp(T) - math.ln(T + 1)',
    'math.floor(T * 2) + math.ceil(T) + math.round(-T) + math.trunc(-T * 2)',
    'math.mod(T * 7, 5)',
    'math.min(T, 1) * math.max(T, 1) * math.pi',
    'math.lerp(2, 8, T) + math.inverse_lerp(1, 3, T)',
    'math.hermite_blend(T / 2) * 9',
    '(math.asin(T / 3) + math.acos(T / 4) + math.atan(T) + math.atan2(T, -1)) / 20',
    'math.min_angle(T * 200) / 20',
    'math.sign(T - 1) + math.copy_sign(4, 1 - T) + !(T < 1)',
    'math.lerprotate(20, 60, T) / 9',
    'math.ease_in_elastic(0, 9, T / 2)',
    ...easings.filter((script) => !script.includes('in_bounce')),
  ].map((script) => script.replaceAll(/\bT\b/g, 'q.anim_time'));
  const animations = scripts.flatMap((_, i) => (i % 3 === 0 ? [[2, 'position', ...scripts.slice(i, i + 3)]] : []));
  const { gltf } = await checkProject(
    write('scripts.bbmodel', scripted([...animations, [2, 'rotation', 'q.anim_time * 2500']])),
    SHARES,
  );
  assert.equal(gltf.warnings, '');
});

test('an animation of scripts with no length lasts until they repeat, at its own rate', async () => {
  const durations = async (project) =>
    (await exported(write('endless.bbmodel', project))).animations.map(({ duration }) => Number(duration.toFixed(2)));
  const endless = [
    [0, 'rotation', 'math.sin(q.anim_time * 225) * 30'],
    [0, 'rotation', 'q.life_time * 90'],
    [0, 'position', 'math.sin(q.anim_time * 180)', 'math.cos(q.anim_time * 120)'],
  ];
  assert.deepEqual(await durations(scripted(endless)), [1.6, 4, 6]);
  assert.deepEqual(
    await durations(scripted(endless.slice(0, 1), { anim_time_update: 'q.anim_time + q.delta_time * 2' })),
    [0.8],
  );
});

test('a script that is not Molang, or is vast, is left out with a warning', () => {
  for (const script of [
    'math.sin(',
    '1 +* 2',
    '('.repeat(5000),
    '1+'.repeat(5000) + '1',
    '-'.repeat(9000) + '1',
    'v.loop',
  ]) {
    const project = {
      ...scripted([[1, 'position', script]]),
      animation_variable_placeholders: 'v.loop = v.loop + v.loop',
    };
    assert.match(tiger(write('wrong.bbmodel', project), '--print-pose'), /"a0" has a script that is left out/);
  }
});

test('a texture is crisp, and is seen from behind', () => {
  const project = randomProject(1, '5.0');
  const flat = { uuid: 'flat', from: [-16, 0, 0], to: [16, 32, 0], faces: { south: { uv: [0, 0, 1, 1], texture: 0 } } };
  const file = write('flat.bbmodel', { ...project, elements: [flat], groups: [], outliner: [], animations: [] });
  const { data, width } = nativePicture('tiger', [
    file,
    '--no-grass',
    '--size',
    '200x200',
    '--orbit',
    '0,0,4',
    '--msaa',
    0,
  ]);
  // Of the two texels across it, one has no blue and the other all of it.
  const blues = Array.from({ length: 60 }, (_, x) => data[4 * (80 * width + 70 + x) + 2]);
  assert.ok(Math.max(...blues) > 150 && Math.min(...blues) < 50);
  assert.equal(blues.filter((blue) => blue > 50 && blue < 150).length, 0);
});

test('what cannot be played is a warning, and a texture may be a file beside the project', () => {
  const project = randomProject(2, '4.10');
  const png = Buffer.from(project.textures[0].source.split(',')[1], 'base64');
  project.textures = [{ name: 'other.png', relative_path: 'beside.png' }];
  project.elements.push({ uuid: 'sign', type: 'billboard' });
  project.animations[0].animators.g0.keyframes[0].data_points[0].x = '1 + math.sin(q.ground_speed * 90)';
  const file = write('odd.bbmodel', project);
  const warnings = tiger(file, '--print-pose').trim().split('\n');
  assert.equal(warnings.length, 3);
  [/png: .*drawn without this texture/, /"billboard" are left out/, /"sway" uses query\.ground_speed/].forEach(
    (pattern, i) => assert.match(warnings[i], pattern),
  );
  writeFileSync(path.join(folder, 'beside.png'), png);
  assert.doesNotMatch(tiger(file, '--print-pose'), /texture/);
});

test('a bad or vast project gets one line that says why', () => {
  const refused = (change, pattern) =>
    assertRefused(
      'tiger',
      [write('bad.bbmodel', { ...randomProject(1, '4.10'), ...change }), '--headless'],
      /bad\.bbmodel: /,
      pattern,
    );
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  refused({ meta: undefined }, /not a Blockbench project/);
  refused({ meta: { format_version: '6.0' } }, /is 6\.0; formats 4 and 5/);
  refused({ elements: [] }, /no cubes or meshes/);
  refused({ elements: [{ uuid: 'c0', from: [0, 'x', 0] }] }, /elements\[0\]\.from\[1\]/);
  refused({ outliner: many(300, (i) => ({ name: 'g', uuid: `u${i}` })) }, /257 parts; the limit is 256/);
  refused(
    { elements: [{ type: 'mesh', vertices: Object.fromEntries(many(200_000, (i) => [`v${i}`, [0, 0, 0]])) }] },
    /limit is 20000/,
  );
  const keyframes = many(40_000, (i) => ({ channel: 'scale', time: i / 200 }));
  const outliner = many(250, (i) => ({ name: 'g', uuid: `g${i}` }));
  refused(
    { outliner, animations: [{ length: 300, animators: { g0: { keyframes } } }] },
    /keys times parts; the limit is/,
  );
});
