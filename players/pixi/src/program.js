// Draws a frame as one quad. Zoetrope's docs/pack-format.md explains the layouts.
import { GlProgram } from 'pixi.js';

const VERTEX = /* glsl */ `#version 300 es
in vec2 aPosition;
in vec2 aUV;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec4 uColor;
uniform vec2 uResolution;
uniform float uRound;
out vec2 vUV;
out vec4 vColor;

void main() {
  vec2 clip = (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0)).xy;
  if (uRound == 1.0) clip = floor((clip * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;
  gl_Position = vec4(clip, 0.0, 1.0);
  vUV = aUV;
  vColor = uColor * uWorldColorAlpha;
}
`;

/** Each defines `frameColor(p)`. A point counts in pixels from the centre of the top left one. */
const LAYOUTS = {
  whole: /* glsl */ `
vec4 frameColor(vec2 p) { return filtered(uPage0, uPlace + p); }
`,

  rectangles: /* glsl */ `
uniform vec2 uBase;
uniform vec4 uOverlay;

vec4 frameColor(vec2 p) {
  vec2 q = p - uOverlay.xy;
  bool inside = all(greaterThanEqual(q, vec2(0.0))) && all(lessThanEqual(q, uOverlay.zw - 1.0));
  return inside ? filtered(uPage0, uPlace + q) : filtered(uPage1, uBase + p);
}
`,

  cells: /* glsl */ `
uniform sampler2D uIndex;
uniform vec2 uCell; // its size and its border

vec4 cellColor(vec2 p) {
  vec2 cell = floor((p + 0.001) / uCell.x);
  vec4 entry = texelFetch(uIndex, ivec2(uPlace + cell), 0);
  vec3 stored = round(entry.rgb * 255.0);
  return pageColor(int(stored.z), stored.xy * (uCell.x + uCell.y) + max(p - cell * uCell.x, 0.0)) * entry.a;
}

vec4 frameColor(vec2 p) {
  if (uCell.y > 0.0) return cellColor(p);
  // Without borders, the four pixels of a sample may lie in four cells.
  vec4 corners = vec4(floor(p), ceil(p));
  return mix(mix(cellColor(corners.xy), cellColor(corners.zy), fract(p.x)),
             mix(cellColor(corners.xw), cellColor(corners.zw), fract(p.x)), fract(p.y));
}
`,
};

/**
 * @param {keyof typeof LAYOUTS} layout
 * @param {number} pageCount that a frame reads
 */
export function programFor(layout, pageCount) {
  if (!Object.hasOwn(LAYOUTS, layout)) throw new Error(`The pack's layout "${layout}" is not known`);
  const eachPage = (/** @type {(page: number) => string} */ line) =>
    Array.from({ length: pageCount }, (_, page) => line(page)).join('\n');
  const fragment = /* glsl */ `#version 300 es
in vec2 vUV;
in vec4 vColor;
uniform vec2 uSize;
uniform vec2 uPlace;
uniform float uPixelated;
${eachPage((page) => `uniform sampler2D uPage${page};`)}
out vec4 finalColor;

vec4 filtered(sampler2D page, vec2 p) { return textureLod(page, (p + 0.5) / vec2(textureSize(page, 0)), 0.0); }

vec4 pageColor(int page, vec2 p) {
${eachPage((page) => `  if (page == ${page}) return filtered(uPage${page}, p);`)}
  return vec4(0.0);
}
${LAYOUTS[layout]}
void main() {
  vec2 p = clamp(vUV * uSize - 0.5, vec2(0.0), uSize - 1.0);
  finalColor = frameColor(uPixelated > 0.0 ? floor(p + 0.5) : p) * vColor;
}
`;
  return GlProgram.from({ name: `zoetrope-${layout}`, vertex: VERTEX, fragment, preferredFragmentPrecision: 'highp' });
}
