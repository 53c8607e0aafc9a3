// A page of tests/players/pages, with three-stage.js in it.
const decode = (_, value) => (value?.base64 ? { ...value, data: Buffer.from(value.base64, 'base64') } : value);

/** `inPage(work, argument)` runs `work(stage, argument)` there. `scripts` run first. */
export async function openStage(site, page = '', ...scripts) {
  const visited = await site.visit(`/project/tests/players/pages/${page}`, {}, ...scripts);
  const stage = await visited.page.evaluateHandle(() => import('./three-stage.js'));
  const inPage = async (work, argument) => JSON.parse(JSON.stringify(await stage.evaluate(work, argument)), decode);
  return { visited, inPage };
}

/** As on a phone with small textures, in a browser that spoils what a canvas reads back. */
export function asGuardedPhone() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['texStorage2D', 'texStorage3D']) {
    const own = prototype[name];
    prototype[name] = function (target, levels, format, width, height, layers = 1) {
      if (Math.max(width, height) > 2048 || layers > 256) throw new Error(`a texture of ${width}x${height}x${layers}`);
      return own.call(this, target, levels, format, width, height, layers);
    };
  }
  for (const context of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
    context.prototype.getImageData = undefined;
}
