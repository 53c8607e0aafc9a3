// The herd of tigers with its shadows and grass, beside another build of the site, which $ZOETROPE_OTHER_SITE names.
import { launch } from '../support/browser.js';
import { inTurns, pageBench, printTable } from './harness.js';

export default async function herdBench() {
  const other = process.env.ZOETROPE_OTHER_SITE;
  if (!other) return console.log('herd: skipped, as $ZOETROPE_OTHER_SITE names no site to compare with.');
  const site = await launch({ '/other/': other });
  const side = (mount) => () => pageBench(site, 'crowd', 'scene=tigers', { frames: 7, picture: `herd-${mount}`, mount });
  try {
    printTable('The herd', await inTurns({ 'This build': side('site'), 'The other': side('other') }, 3));
  } finally {
    await site.close();
  }
}
