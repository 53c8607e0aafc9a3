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

/**
 * What drivers on phones get wrong in a fragment shader that is valid.
 * @param {string} body
 */
function trapIn(body) {
  const code = body.replace(/\/\/.*/g, '');
  for (const [, name, members] of code.matchAll(/\bstruct (\w+) \{([^}]*)\}/g)) {
    if (/^\s*(float|u?int|[iu]?vec\d|mat\d)/m.test(members))
      return `each member of ${name} needs highp, or Adreno drops its precision`;
  }
  const deriving = ['texture', 'dFdx', 'dFdy', 'fwidth'];
  const derives = (/** @type {string} */ text) => deriving.find((name) => new RegExp(`\\b${name}\\(`).test(text));
  for (const [, name, statements] of code.matchAll(/^\w[\w ]* (\w+)\([^)]*\) \{(.*\}$|[^]*?^\})/gm)) {
    const late = statements.includes('discard') && derives(statements.slice(statements.indexOf('discard')));
    if (late) return `${name} calls ${late} after discard, where derivatives are undefined`;
    if (derives(statements)) deriving.push(name);
  }
  return undefined;
}

/** @param {string[]} files */
export function lintShaders(files) {
  return checkEach(files, async (file) => {
    const body = expand(file, new Set());
    for (const [call, first, second] of body.matchAll(/smoothstep\(([\d.]+), ([\d.]+),/g)) {
      if (Number(first) >= Number(second)) return `${file}: ${call} ...) is undefined, since its edges do not rise`;
    }
    const trap = file.endsWith('.frag') && trapIn(body);
    if (trap) return `${file}: ${trap}`;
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
