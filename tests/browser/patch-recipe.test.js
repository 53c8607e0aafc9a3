// Plays what --pack writes with the GLSL printed in docs/pack-format.md, in bare WebGL 2 and with none of our code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { movingSquare, paint, premultiplied, writeFrames } from '../support/frames.js';
import { root, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';

const ZOOM = 3;
const manual = readFileSync(path.join(root, 'docs/pack-format.md'), 'utf8');
const recipeFor = (layout) => manual.match(new RegExp(`For \`${layout}\`.*:\\n\\n\`\`\`glsl\\n([^\`]*)`))[1];

const packs = scratch();
const frames = movingSquare(8);
const input = writeFrames(scratch(), frames);
const site = await launch({ '/packs/': packs });
after(() => site.close());

/** Runs in the page. Resolves to each frame's pixels, top row first. */
async function play({ folder, recipe, zoom }) {
  const pack = await (await fetch(`${folder}/pack.json`)).json();
  const [level] = pack.levels;
  const [width, height] = [level.width * zoom, level.height * zoom];
  const gl = new OffscreenCanvas(width, height).getContext('webgl2', { antialias: false });
  const asStored = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const load = async (name) => createImageBitmap(await (await fetch(`${folder}/${name}`)).blob(), asStored);
  const pages = await Promise.all(level.pages.map(load));
  const indices = await Promise.all((level.index_pages ?? []).map(load));

  const program = gl.createProgram();
  for (const [stage, body] of [
    [
      gl.VERTEX_SHADER,
      `out vec2 uv;
      void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }`,
    ],
    [gl.FRAGMENT_SHADER, `${recipe}\nin vec2 uv; out vec4 color; void main() { color = frame_color(uv); }`],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${body}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const at = (name) => gl.getUniformLocation(program, name);
  const bind = (name, unit, target) => {
    gl.uniform1i(at(name), unit);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  };
  const setImage = (name, unit, image) => {
    bind(name, unit, gl.TEXTURE_2D);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  };

  gl.uniform2f(at('size'), level.width, level.height);
  if (pack.layout === 'cells') {
    gl.uniform1f(at('cell_size'), level.cell_size);
    bind('pages', 1, gl.TEXTURE_2D_ARRAY);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, pages[0].width, pages[0].height, pages.length);
    for (const [z, page] of pages.entries()) {
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, z, page.width, page.height, 1, gl.RGBA, gl.UNSIGNED_BYTE, page);
    }
  } else if (pack.layout === 'rectangles') {
    setImage('base_page', 1, pages[level.base.page]);
    gl.uniform2f(at('base'), level.base.x, level.base.y);
  }
  return level.frames.map((frame) => {
    if (pack.layout === 'cells') setImage('index', 0, indices[frame.page]);
    else setImage('page', 0, pages[frame.page]);
    gl.uniform2f(at('place'), frame.x, frame.y);
    if (frame.overlay) gl.uniform4fv(at('overlay'), frame.overlay);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    const pixels = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  });
}

function magnified({ width, height, data }) {
  const neighbours = (screen, size) => {
    const at = Math.min(Math.max((screen + 0.5) / ZOOM - 0.5, 0), size - 1);
    return [
      [Math.floor(at), 1 - (at % 1)],
      [Math.ceil(at), at % 1],
    ];
  };
  return paint(width * ZOOM, height * ZOOM, (screenX, screenY) => {
    const sums = [0, 0, 0, 0];
    for (const [y, down] of neighbours(screenY, height)) {
      for (const [x, across] of neighbours(screenX, width)) {
        for (let i = 0; i < 4; i++) sums[i] += data[(y * width + x) * 4 + i] * across * down;
      }
    }
    return sums.map(Math.round);
  });
}

const expected = frames.map((frame) => magnified(premultiplied(frame)));

for (const [mode, layout] of Object.entries({ tuned: 'cells', classic: 'rectangles', plain: 'whole' })) {
  test(`the manual's lines for ${layout} give the source frames, filtered`, async () => {
    const out = path.join(packs, mode);
    const figures = JSON.parse(runDemo('patch', [input, '--mode', mode, '--page-size', 90, '--pack', out]));
    assert.equal(figures.layout, layout);
    assert.ok(figures.pages > 1);

    const visited = await site.visit('/site/');
    const recipe = recipeFor(layout);
    const played = await visited.page.evaluate(play, { folder: `/packs/${mode}`, recipe, zoom: ZOOM });
    assert.equal(played.length, frames.length);
    for (const [i, data] of played.entries()) {
      assert.ok(difference({ ...expected[i], data }, expected[i]).largest <= 2, `frame ${i}`);
    }
    await visited.close();
  });
}
