// Draws frames of one pack as quads, under WebGL or WebGPU. Zoetrope's docs/pack-format.md explains the layouts.
//
// A point counts in pixels of its mip level, from the centre of the top left one. A vertex has:
//   aPoint    its point, and the level's last pixel
//   aPlace    x, y and the texture of the frame, its overlay or its block of the index; and whether it is pixelated
//   aMore     for rectangles the base image's x, y and texture; for cells their size, their border and their first texture
//   aOverlay  for rectangles
import { GlProgram, GpuProgram } from 'pixi.js';

export const LAYOUTS = ['whole', 'rectangles', 'cells'];

/**
 * @param {number} count
 * @param {(number: number) => string} line
 */
const each = (count, line) => Array.from({ length: count }, (_, number) => line(number)).join('\n');

const VERTEX = /* glsl */ `#version 300 es
in vec2 aPosition;
in vec4 aColor;
in vec4 aPoint;
in vec4 aPlace;
in vec4 aMore;
in vec4 aOverlay;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec2 uResolution;
uniform float uRound;
out vec4 vColor;
out vec4 vPoint;
out vec4 vPlace;
out vec4 vMore;
out vec4 vOverlay;

void main() {
  vec2 clip = (uProjectionMatrix * uWorldTransformMatrix * vec3(aPosition, 1.0)).xy;
  if (uRound == 1.0) clip = floor((clip * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;
  gl_Position = vec4(clip, 0.0, 1.0);
  vColor = vec4(aColor.rgb * aColor.a, aColor.a) * uWorldColorAlpha;
  vPoint = aPoint;
  vPlace = aPlace;
  vMore = aMore;
  vOverlay = aOverlay;
}
`;

/**
 * @param {string} layout
 * @param {boolean} bordered
 * @param {number} textures
 */
const fragmentOf = (layout, bordered, textures) => /* glsl */ `#version 300 es
in vec4 vColor;
in vec4 vPoint;
in vec4 vPlace;
in vec4 vMore;
in vec4 vOverlay;
${each(textures, (n) => `uniform sampler2D uPage${n};`)}
out vec4 finalColor;

vec4 filtered(float page, vec2 p) {
${each(textures, (n) => `  if (page < ${n}.5) return textureLod(uPage${n}, (p + 0.5) / vec2(textureSize(uPage${n}, 0)), 0.0);`)}
  return vec4(0.0);
}

vec4 cellColor(vec2 p, vec4 place, vec4 cells) {
  vec2 cell = floor((p + 0.001) / cells.x);
  vec4 entry = round(filtered(place.z, place.xy + cell) * 255.0);
  return filtered(cells.z + entry.z, entry.xy * (cells.x + cells.y) + max(p - cell * cells.x, 0.0)) * step(128.0, entry.a);
}

vec4 frameColor(vec2 p, vec4 place, vec4 more, vec4 overlay) {
  if (${layout === 'whole'}) return filtered(place.z, place.xy + p);
  if (${layout === 'rectangles'}) {
    vec2 q = p - overlay.xy;
    bool inside = all(greaterThanEqual(q, vec2(0.0))) && all(lessThanEqual(q, overlay.zw - 1.0));
    return filtered(inside ? place.z : more.z, inside ? place.xy + q : more.xy + p);
  }
  if (${bordered}) return cellColor(p, place, more);
  // Without borders, the four pixels of a sample may lie in four cells.
  vec4 corners = vec4(floor(p), ceil(p));
  return mix(mix(cellColor(corners.xy, place, more), cellColor(corners.zy, place, more), fract(p.x)),
             mix(cellColor(corners.xw, place, more), cellColor(corners.zw, place, more), fract(p.x)), fract(p.y));
}

void main() {
  vec2 p = clamp(vPoint.xy, vec2(0.0), round(vPoint.zw));
  finalColor = frameColor(vPlace.w > 0.5 ? floor(p + 0.5) : p, round(vPlace), round(vMore), round(vOverlay)) * vColor;
}
`;

/**
 * @param {string} layout
 * @param {boolean} bordered
 * @param {number} textures
 */
const wgslOf = (layout, bordered, textures) => /* wgsl */ `
struct GlobalUniforms {
  uProjectionMatrix: mat3x3<f32>,
  uWorldTransformMatrix: mat3x3<f32>,
  uWorldColorAlpha: vec4<f32>,
  uResolution: vec2<f32>,
}
struct LocalUniforms {
  uTransformMatrix: mat3x3<f32>,
  uColor: vec4<f32>,
  uRound: f32,
}
@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
@group(2) @binding(0) var uSampler: sampler;
${each(textures, (n) => `@group(2) @binding(${n + 1}) var uPage${n}: texture_2d<f32>;`)}

struct Varyings {
  @builtin(position) position: vec4<f32>,
  @location(0) color: vec4<f32>,
  @location(1) point: vec4<f32>,
  @location(2) place: vec4<f32>,
  @location(3) more: vec4<f32>,
  @location(4) overlay: vec4<f32>,
}

@vertex
fn mainVertex(
  @location(0) aPosition: vec2<f32>,
  @location(1) aColor: vec4<f32>,
  @location(2) aPoint: vec4<f32>,
  @location(3) aPlace: vec4<f32>,
  @location(4) aMore: vec4<f32>,
  @location(5) aOverlay: vec4<f32>,
) -> Varyings {
  var clip = (globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix * vec3(aPosition, 1.0)).xy;
  if (localUniforms.uRound == 1.0) {
    clip = floor((clip * 0.5 + 0.5) * globalUniforms.uResolution + 0.5) / globalUniforms.uResolution * 2.0 - 1.0;
  }
  let color = vec4(aColor.rgb * aColor.a, aColor.a) * globalUniforms.uWorldColorAlpha;
  return Varyings(vec4(clip, 0.0, 1.0), color, aPoint, aPlace, aMore, aOverlay);
}

fn filtered(page: f32, p: vec2<f32>) -> vec4<f32> {
${each(textures, (n) => `  if (page < ${n}.5) { return textureSampleLevel(uPage${n}, uSampler, (p + 0.5) / vec2<f32>(textureDimensions(uPage${n})), 0.0); }`)}
  return vec4(0.0);
}

fn cellColor(p: vec2<f32>, place: vec4<f32>, cells: vec4<f32>) -> vec4<f32> {
  let cell = floor((p + 0.001) / cells.x);
  let entry = round(filtered(place.z, place.xy + cell) * 255.0);
  return filtered(cells.z + entry.z, entry.xy * (cells.x + cells.y) + max(p - cell * cells.x, vec2(0.0))) * step(128.0, entry.a);
}

fn frameColor(p: vec2<f32>, place: vec4<f32>, more: vec4<f32>, overlay: vec4<f32>) -> vec4<f32> {
  if (${layout === 'whole'}) { return filtered(place.z, place.xy + p); }
  if (${layout === 'rectangles'}) {
    let q = p - overlay.xy;
    let inside = all(q >= vec2(0.0)) && all(q <= overlay.zw - 1.0);
    return filtered(select(more.z, place.z, inside), select(more.xy + p, place.xy + q, inside));
  }
  if (${bordered}) { return cellColor(p, place, more); }
  let corners = vec4(floor(p), ceil(p));
  return mix(mix(cellColor(corners.xy, place, more), cellColor(corners.zy, place, more), fract(p.x)),
             mix(cellColor(corners.xw, place, more), cellColor(corners.zw, place, more), fract(p.x)), fract(p.y));
}

@fragment
fn mainFragment(given: Varyings) -> @location(0) vec4<f32> {
  let p = clamp(given.point.xy, vec2(0.0), round(given.point.zw));
  return frameColor(select(p, floor(p + 0.5), given.place.w > 0.5), round(given.place), round(given.more), round(given.overlay)) * given.color;
}
`;

/**
 * @param {string} layout
 * @param {boolean} bordered
 * @param {number} textures that one draw reads
 */
export function programsFor(layout, bordered, textures) {
  const name = `zoetrope-${layout}`;
  const source = wgslOf(layout, bordered, textures);
  return {
    glProgram: GlProgram.from({
      name,
      vertex: VERTEX,
      fragment: fragmentOf(layout, bordered, textures),
      preferredFragmentPrecision: 'highp',
    }),
    gpuProgram: GpuProgram.from({
      name,
      vertex: { source, entryPoint: 'mainVertex' },
      fragment: { source, entryPoint: 'mainFragment' },
    }),
  };
}
