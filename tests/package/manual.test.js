// The installed manual: every link resolves, and every C++ snippet compiles against the installed headers.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { demos, root, scratch } from '../support/native.js';

const folder = scratch();
const env = { ...process.env, CCACHE_BASEDIR: folder };
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
const prefix = path.join(folder, 'prefix');
run('cmake', '--install', path.join(root, 'build/native'), '--prefix', prefix);

const pages = readdirSync(prefix, { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => path.join(prefix, name));
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');
const headingsOf = (page) => proseOf(page).match(/(?<=^#+ ).*/gm);

/** As GitHub makes them. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** What the snippets take from the reader's game. It includes no header of ours, and opens no namespace. */
const GAME = `
#include <vector>
#include <glm/glm.hpp>
namespace zoetrope::gl { class Device; class Texture; }
extern zoetrope::gl::Device& device;
extern zoetrope::gl::Texture& texture;
extern glm::mat4 view, projection;
extern glm::ivec2 size_px;
extern double time_s;
extern float delta_s, heading_rad, speed, player_y;
extern glm::vec2 velocity_m_s;
extern glm::vec3 gate, position;
extern glm::dvec2 player_xz, feet, hero_position;
extern std::vector<glm::vec3> positions;
extern std::vector<std::uint32_t> indices;
void draw_hero(const auto& camera) {}
void draw_crowd_and_grass();
void show_progress(float share);
`;

test('every link resolves', () => {
  assert.ok(pages.length > 10);
  for (const page of pages) {
    for (const [link] of proseOf(page).matchAll(/(?<=\]\()[^)]+|(?<=src(?:set)?=")[^"]+/g)) {
      if (link.startsWith('https://')) continue;
      const [file, anchor] = link.split('#');
      const target = file ? path.resolve(path.dirname(page), file) : page;
      assert.ok(existsSync(target), `${page}: ${link}`);
      if (anchor) assert.ok(headingsOf(target).map(anchorOf).includes(anchor), `${page}: ${link}`);
    }
  }
});

test("each technique's page runs from the idea to a game", () => {
  for (const demo of demos) {
    const headings = headingsOf(path.join(prefix, 'share/doc/zoetrope/docs', `${demo}.md`));
    assert.deepEqual(headings.slice(1, 5), ['The idea', 'Try it', 'Your own files', 'In your game'], demo);
  }
});

test('every C++ snippet compiles with just the headers that it names', () => {
  cpSync(path.join(root, 'tests/package/manual'), path.join(folder, 'snippets'), { recursive: true });
  let count = 0;
  for (const page of pages) {
    for (const [, snippet] of readFileSync(page, 'utf8').matchAll(/^```cpp\n([^]*?)^```/gm)) {
      const [, includes, body] = snippet.match(/^((?:#include .*\n)*)([^]*)/);
      const file = path.join(folder, 'snippets', `${path.basename(page, '.md')}-${++count}.cpp`);
      writeFileSync(file, `${includes}${GAME}\nvoid snippet() {\n${body}}\n`);
    }
  }
  assert.ok(count >= 10);
  run('cmake', '-S', 'snippets', '-B', 'built', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`);
  const built = spawnSync('cmake', ['--build', 'built', '--', '-k', '0'], { cwd: folder, env, encoding: 'utf8' });
  assert.equal(built.status, 0, built.stdout);
});
