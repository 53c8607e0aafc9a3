// The patch page, operated with a real mouse, keys and fingers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { movingSquare, paint, speckle, writeFrames } from '../support/frames.js';
import { artifact, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';

const site = await launch();
after(() => site.close());

test('the modes draw the same picture, also after a lost context', async () => {
  const demo = await site.open('patch', 'frame=25&mode=plain&no-ui&zoom=2.3&rotate=20&pan=-200.3,250.6');
  const plain = await demo.picture();
  for (const layout of ['rectangles', 'cells']) {
    assert.equal((await demo.press('m')).demo.layout, layout);
    assert.ok(difference(await demo.picture(), plain).largest <= 2, layout);
  }
  await demo.loseContext();
  assert.ok(difference(await demo.picture(), plain).largest <= 2);
  await demo.close();
});

test('dragging and stepping drive the animation, and the panel changes the view', async () => {
  const context = { viewport: { width: 1100, height: 720 }, hasTouch: true };
  const demo = await site.open('patch', 'frame=0&backdrop=black', context);
  assert.equal((await demo.drag([600, 300], [600 + 128, 300])).demo.frame, 12);
  assert.equal((await demo.touch([[600, 300]], [[664, 300]], [[728, 300]])).demo.frame, 25);
  assert.equal((await demo.click('Step forward')).demo.frame, 26);
  assert.equal((await demo.click('Step back', 'Step back')).demo.frame, 24);
  assert.equal((await demo.press('ArrowRight')).demo.frame, 25);

  const { corner } = (await demo.state()).demo;
  assert.deepEqual((await demo.drag([600, 300], [630, 320], 'right')).demo.corner, [corner[0] + 30, corner[1] + 20]);
  const pinched = (
    await demo.touch(
      [
        [650, 300],
        [750, 300],
      ],
      [
        [700, 200],
        [700, 400],
      ],
    )
  ).demo;
  assert.ok(Math.abs(pinched.zoom - 2) < 0.01 && Math.abs(pinched.degrees - 90) < 1, JSON.stringify(pinched));
  assert.deepEqual((await demo.click('Fit')).demo.corner, corner);

  const scene = async (name) => {
    const { width, height, data } = await demo.picture(artifact(`patch-${name}.png`));
    return { width, height, data: data.filter((_, i) => Math.floor(i / 4) % width > 400) };
  };
  let before = await scene('picture');
  const changes = [['Highlight what changes'], ['Backdrop', 'white'], ['Draw as', 'overdraw (wrong)']];
  for (const clicks of [...changes, ['Difference'], ['Atlas']]) {
    assert.equal((await demo.click(...clicks)).error, '');
    const now = await scene(clicks[0].split(' ')[0].toLowerCase());
    assert.ok(difference(now, before).largest > 30, clicks[0]);
    before = now;
  }
  assert.equal((await demo.state()).allocations, 0);

  const bordered = (await demo.state()).demo.packed_bytes;
  assert.ok((await demo.click('Packing', 'Borderless cells')).demo.packed_bytes < bordered);
  await demo.close();
});

test('dropped frames open, download as a pack that opens again, and can be aligned after a refusal', async () => {
  const demo = await site.open('patch', 'paused&backdrop=black', { viewport: { width: 800, height: 900 } });
  assert.equal((await demo.drop(writeFrames(scratch(), movingSquare(11)))).demo.frames, 11);
  const { name, file } = await demo.download('Save pack…');
  assert.equal(name, 'pack.zip');

  const uneven = writeFrames(scratch(), [paint(8, 8, speckle), paint(12, 6, speckle)]);
  const refused = await demo.drop(uneven);
  assert.match(refused.error, /f2\.png.*f1\.png/);
  assert.doesNotMatch(refused.error, /--align/);
  assert.equal(refused.demo.frames, 11);
  const aligned = await demo.click('Align: bottom');
  assert.deepEqual([aligned.error, aligned.demo.width, aligned.demo.height], ['', 12, 8]);
  await demo.picture(artifact('patch-aligned.png'));

  await demo.click('Pause');
  const reopened = await demo.drop(file);
  assert.deepEqual([reopened.error, reopened.demo.frames, reopened.paused], ['', 11, false]);
  assert.equal((await demo.drop(uneven)).choices[0], 'Align: bottom', 'Align was for that input alone');
  await demo.close();
});

test('the page is busy while a dropped folder is still being listed', async () => {
  const demo = await site.open('patch', 'paused&backdrop=black');
  await demo.page.evaluate(() => {
    document.addEventListener('drop', () => (window.busyAtDrop = window.zoetrope.state().busy));
  });
  assert.equal((await demo.drop(writeFrames(scratch(), movingSquare(3)))).demo.frames, 3);
  assert.equal(await demo.page.evaluate(() => window.busyAtDrop), true);
  await demo.close();
});
