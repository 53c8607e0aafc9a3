// Characters that the panels' font lacks, drawn with the browser's own fonts.

/**
 * As app::draw_system_glyph.
 * @param {number} code
 * @param {number} size of the em, in pixels
 * @param {number} baseline
 * @param {number} width
 * @param {number} height
 */
export function drawGlyph(code, size, baseline, width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  const character = String.fromCodePoint(code);
  context.font = `${size}px sans-serif`;
  context.fillText(character, 0, baseline);
  const coverage = context.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
  return { coverage, advance: context.measureText(character).width };
}
