// The herd of tigers with its shadows and grass, as a visitor sees it, beside another build of the site, which
// $ZOETROPE_OTHER_SITE names. Both pages stay open and take turns at each frame, so the machine's drift falls on both.
import { asReturningVisitor, launch, siteFolder } from '../support/browser.js';

const PAIRS = 21;

/** Runs in the page. Once `window.held` is set, a frame is drawn only by `window.drawFrame`, which times it. */
function drawOnDemand() {
  const request = window.requestAnimationFrame;
  const waiting = [];
  window.requestAnimationFrame = (callback) => (window.held ? waiting.push(callback) : request(callback));
  window.drawFrame = async () => {
    while (waiting.length === 0) await new Promise(request);
    await new Promise(request);
    const gl = document.getElementById('canvas').getContext('webgl2');
    const start = performance.now();
    for (const callback of waiting.splice(0)) callback(start);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
}

export default async function herdBench() {
  const other = process.env.ZOETROPE_OTHER_SITE;
  if (!other) return console.log('herd: skipped, as $ZOETROPE_OTHER_SITE names no site to compare with.');
  const [sites, pages, pairs] = [[], [], []];
  try {
    for (const folder of [siteFolder, other]) {
      sites.push(await launch({ '/site/': folder }));
      const view = { viewport: { width: 1280, height: 720 } };
      const visited = await sites
        .at(-1)
        .visit('/site/crowd/?scene=tigers&no-ui&no-adapt', view, drawOnDemand, asReturningVisitor);
      await visited.settle();
      await visited.page.evaluate(() => (window.held = true));
      pages.push(visited.page);
    }
    for (let pair = -3; pair < PAIRS; pair++) {
      const times = [];
      for (const page of pages) times.push(await page.evaluate(() => window.drawFrame()));
      if (pair >= 0) pairs.push({ times, ratio: times[1] / times[0] });
    }
  } finally {
    for (const site of sites) await site.close();
  }
  pairs.sort((a, b) => a.ratio - b.ratio);
  const [low, middle, high] = [1, 2, 3].map((quarter) => pairs[((PAIRS - 1) * quarter) / 4]);
  console.log(
    `\nThe herd takes ${middle.times.map(Math.round).join(' ms here and ')} ms in the other build: ` +
      `${middle.ratio.toFixed(2)} times, with quartiles of ${low.ratio.toFixed(2)} and ${high.ratio.toFixed(2)}.`,
  );
}
