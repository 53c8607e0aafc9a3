// Validates each shader as GLSL ES 3.00, as it stands and with each switch that it tests.
import { readFileSync } from 'node:fs';
import path from 'node:path';

import { checkEach, execute, root } from './tools.js';

const PRECISE = [
  'float',
  'int',
  'sampler2D',
  'sampler2DArray',
  'usampler2D',
  'isampler2D',
  'usampler2DArray',
  'sampler2DShadow',
];

/**
 * Expands includes as gl::ShaderLibrary does, with #line so that errors name the right file.
 * @param {string} file
 * @param {Set<string>} included
 * @returns {string}
 */
function expand(file, included) {
  if (included.has(file)) return '';
  included.add(file);
  const lines = readFileSync(path.join(root, file), 'utf8')
    .split('\n')
    .map((line, index) => {
      const other = line.match(/^#include "(.*)"/)?.[1];
      return other ? `${expand(`shaders/${other}`, included)}\n#line ${index + 2} "${file}"` : line;
    });
  return [`#line 1 "${file}"`, ...lines].join('\n');
}

/** @param {string[]} files */
export function lintShaders(files) {
  return checkEach(files, async (file) => {
    const body = expand(file, new Set());
    for (const [call, first, second] of body.matchAll(/smoothstep\(([\d.]+), ([\d.]+),/g)) {
      if (Number(first) >= Number(second)) return `${file}: ${call} ...) is undefined, since its edges do not rise`;
    }
    const switches = new Set([...body.matchAll(/(?:#ifn?def |defined\()(\w+)/g)].map((match) => match[1]));
    for (const name of ['', ...switches]) {
      const source = [
        '#version 300 es',
        '#extension GL_GOOGLE_cpp_style_line_directive : enable',
        ...PRECISE.map((type) => `precision highp ${type};`),
        name && `#define ${name} 1`,
        body,
      ].join('\n');
      const { passed, output } = await execute('glslangValidator', ['--stdin', '-S', file.slice(-4)], source);
      if (!passed) return `${file} ${name}\n${output}`;
    }
    return undefined;
  });
}
