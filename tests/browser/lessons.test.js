// The lessons' pages: the picture, the text that comes from the source, and the shader editors.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { artifact, demos, lessonPicture, root } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

const site = await launch();
after(() => site.close());

const read = (file) => readFileSync(path.join(root, file), 'utf8');
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const open = (name, context = PHONE, query = 'paused&time=2&msaa=0') => site.open(`lessons/${name}`, query, context);

/** The canvas, drawn once the last edit has been compiled. */
async function picture(lesson) {
  await lesson.settle();
  const address = await lesson.page.evaluate(async () => {
    window.watched = true;
    await new Promise(requestAnimationFrame);
    window.watched = false;
    return document.getElementById('canvas').toDataURL();
  });
  return readPng(Buffer.from(address.split(',')[1], 'base64'));
}

async function edit(lesson, shader, from, to) {
  const area = lesson.page.getByLabel(shader);
  assert.ok((await area.inputValue()).includes(from));
  await area.fill((await area.inputValue()).replace(from, to));
  return picture(lesson);
}

const errors = ({ page }) =>
  page.$$eval('.error', (marks) => marks.map((mark) => [Number(mark.parentElement.dataset.number), mark.textContent]));

for (const name of demos) {
  test(`${name} on a phone: the native picture, all of the source, and suggestions that work`, async () => {
    const lesson = await open(name);
    const { page } = lesson;
    const original = await picture(lesson);
    const { mean } = difference(original, lessonPicture(name, ['--time', 2, '--msaa', 0, '--size', '360x180']));
    assert.ok(mean < 2.5, `the channels differ by ${mean}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

    const shown = await page.$$eval('#parts .line', (lines) => lines.map((l) => [l.dataset.number, l.textContent]));
    const source = read(`lessons/${name}.cpp`).split('\n');
    for (const [number, text] of shown) assert.equal(text, source[number - 1]);
    const isCode = (text) => !/^ *(\/\/|$)/.test(text);
    assert.deepEqual(shown.map(([, text]) => text).filter(isCode), source.filter(isCode));

    const buttons = await page.locator('#try button').all();
    assert.equal(buttons.length, 3);
    for (const [index, button] of buttons.entries()) {
      await button.tap();
      assert.ok(difference(original, await picture(lesson)).share > 0.002, `suggestion ${index} shows`);
      assert.deepEqual(await errors(lesson), []);
      await button.tap();
    }
    assert.equal(difference(original, await picture(lesson)).largest, 0);

    await page.locator('#tuned summary').first().tap();
    await page.locator('#tuned .line').first().waitFor();
    await lesson.close();
  });
}

test('an error shows at its line while the last good program runs on, until Reset', async () => {
  const lesson = await open('parallax', { viewport: { width: 900, height: 600 } });
  const { page } = lesson;
  const original = await picture(lesson);
  const edited = await edit(lesson, 'parallax.frag', '0.06 *', '0.5 *');
  assert.ok(difference(original, edited).share > 0.05);

  assert.equal(difference(edited, await edit(lesson, 'parallax.frag', '+ mist', '+ fog /* <b> */')).largest, 0);
  const line = read('shaders/lessons/parallax.frag').split('+ mist')[0].split('\n').length;
  assert.deepEqual(await errors(lesson), [[line, "'fog' : undeclared identifier"]]);
  assert.equal(await page.locator('main b').count(), 0);
  await page.locator('.error').scrollIntoViewIfNeeded();
  await lesson.picture(artifact('lesson-error.png'));

  await lesson.loseContext();
  assert.equal(difference(edited, await picture(lesson)).largest, 0);
  await lesson.reload();
  assert.equal((await errors(lesson))[0][0], line, 'a reload keeps the edit');

  await page.getByRole('button', { name: 'Reset' }).last().click();
  assert.equal(difference(original, await picture(lesson)).largest, 0);
  assert.deepEqual(await errors(lesson), []);

  await edit(lesson, 'parallax.frag', 'in float v_height;', 'in float v_other;\n#define v_height v_other');
  assert.match(await page.locator('.broken .status').last().textContent(), /v_other/, 'a link error has no line');
  await lesson.close();
});

test('a lesson plays until Pause, and starts paused where motion is unwanted', async () => {
  const lesson = await open('patch', PHONE, '');
  assert.ok((await lesson.state()).time > 0);
  await lesson.page.getByRole('button', { name: 'Pause' }).tap();
  assert.equal((await lesson.state()).time, (await lesson.settle()).time);
  await lesson.close();

  const still = await open('patch', { ...PHONE, reducedMotion: 'reduce' }, '');
  assert.ok((await still.state()).paused);
  await still.close();
});

test('the gallery links to each lesson', async () => {
  const gallery = await site.visit('/site/');
  const links = await gallery.page.$$eval('#lessons a', (all) => all.map((link) => link.getAttribute('href')));
  assert.deepEqual(
    links,
    demos.map((name) => `lessons/${name}/`),
  );
  await gallery.close();
});

test('a lesson that is not built yet can be read, and says so', async () => {
  const { page } = await site.visit('/site/');
  await page.route('**/grass.js', (route) => route.fulfill({ status: 404 }));
  await page.click('a[href="lessons/grass/"]');
  await page.getByText('not built yet').waitFor();
  assert.ok((await page.locator('#parts .line').count()) > 50);
  await page.context().close();
});
