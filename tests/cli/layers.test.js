// Includes point one way, as docs/architecture.md lays out.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { root } from '../support/native.js';

const BELOW = { io: [], gl: ['io'], anim: ['io'], scene: ['gl', 'io'], app: ['scene', 'gl', 'io'] };
const TECHNIQUE = ['scene', 'anim', 'gl', 'io'];

function sourcesIn(folder) {
  const names = readdirSync(path.join(root, folder), { recursive: true }).filter((name) => /\.[ch]pp$/.test(name));
  assert.ok(names.length > 0);
  return names.map((name) => ({ name, text: readFileSync(path.join(root, folder, name), 'utf8') }));
}

test('a library includes only the layers below it', () => {
  for (const { name, text } of sourcesIn('common/zoetrope')) {
    const own = name.split('/')[0];
    for (const [, other] of text.matchAll(/#include "zoetrope\/(\w+)\//g)) {
      assert.ok(other === own || (BELOW[own] ?? TECHNIQUE).includes(other), `${name} includes ${other}`);
    }
    if (own !== 'app') assert.doesNotMatch(text, /#include <imgui/, name);
    if (!/^(app\/hosts|anim\/import\/decoders|io\/zip\/normalisers)\//.test(name))
      assert.doesNotMatch(text, /#include <(SDL|emscripten)/, name);
    if (own !== 'gl') assert.doesNotMatch(text, /\bgl[A-Z]\w+\(/, name);
  }
});

test('a runtime includes nothing of the importers', () => {
  for (const { name, text } of sourcesIn('common/zoetrope')) {
    if (!/^app\/|\/(import|exr|zip)\//.test(name))
      assert.doesNotMatch(text, /#include "zoetrope\/\w+\/(import|exr|zip)\//, name);
  }
});

test('a demo includes no other demo, and calls neither GL nor SDL', () => {
  for (const { name, text } of sourcesIn('demos'))
    assert.doesNotMatch(text, /#include "\.\.|#include <SDL|\bgl[A-Z]\w+\(/, name);
});
