// Times a peer's frames the way --bench times ours: fixed steps, three to warm up, each ended by a read-back.

export const query = new URLSearchParams(location.search);

addEventListener('error', (event) => (document.body.dataset.failed = event.message));
addEventListener('unhandledrejection', (event) => (document.body.dataset.failed = String(event.reason)));

/** `drawFrame` gets the time and the step in seconds, and may return further figures, such as `triangles`. */
export function timeFrames(gl, drawFrame) {
  const step = 1 / 60;
  const pixel = new Uint8Array(4);
  const times = [];
  let extra;
  for (let frame = -3; frame < Number(query.get('bench') ?? 30); frame++) {
    const start = performance.now();
    extra = drawFrame((frame + 4) * step, step);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    if (frame >= 0) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (fraction) => times[Math.round(fraction * (times.length - 1))];
  const renderer = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  window.benchmark = { renderer, frame_ms: at(0.5), frame_p95_ms: at(0.95), ...extra };
}
