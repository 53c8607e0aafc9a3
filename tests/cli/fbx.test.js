// Files from Maya, 3ds Max, MotionBuilder, Blender and ZBrush, against the poses that ufbx gives them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { needSamples, runDemo, samples, scratch, sharedCases } from '../support/native.js';
import { cloudGap, diagonalOf, exportPose, readObj } from '../support/poses.js';

needSamples();

const inFeatures = (name) => path.join(samples, 'fbx-features', name);

for (const [name, time] of Object.entries(JSON.parse(readFileSync(inFeatures('poses.json'))))) {
  test(`${name} poses within 0.3% skinned, baked and as bones`, () => {
    const right = readObj(readFileSync(inFeatures(name.replace(/fbx$/, 'obj')), 'utf8')).points;
    for (const way of [['--mode', 'plain'], [], ['--storage', 'bones']]) {
      const { points } = exportPose(inFeatures(name), '--clip', 0, '--time', time, ...way);
      const gap = cloudGap(points, right) / diagonalOf(right);
      assert.ok(gap < 0.003, `${way.join(' ')}: off by ${gap}`);
    }
  });
}

for (const file of [
  inFeatures('maya_dq_weights_7500_ascii.fbx'),
  path.join(sharedCases, 'fbx-vertex-cache/flag.fbx'),
]) {
  test(`the vertex frames of ${path.basename(file)} are in a saved bake, in either storage`, () => {
    for (const storage of ['vertices', 'bones']) {
      const folder = scratch();
      assert.ok(JSON.parse(runDemo('crowd', [file, '--storage', storage, '--bake', folder])).within_tolerance);
      for (const time of [0.11, 0.645]) {
        const right = exportPose(file, '--clip', 0, '--time', time, '--mode', 'plain').points;
        assert.ok(cloudGap(exportPose(folder, '--clip', 0, '--time', time).points, right) < 0.0015 * diagonalOf(right));
      }
    }
  });
}

test("Mixamo's T-pose is no clip beside a file of real ones", () => {
  const files = ['hero.fbx', 'Jump.fbx'].map((name) => path.join(sharedCases, 't-pose-take', name));
  assert.deepEqual(
    JSON.parse(runDemo('crowd', [...files, '--bake', scratch()])).clips.map(({ name }) => name),
    ['Jump'],
  );
});
