// A static file server on the loopback address, for `./run`, the browser tests and the benchmarks.
// Usage: node scripts/serve.js FOLDER [PORT]
import { spawn } from 'node:child_process';
import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.avif': 'image/avif',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * @param {Record<string, string>} mounts
 * @param {string} address
 */
async function respond(mounts, address) {
  const url = new URL(address, 'http://localhost');
  const wanted = path.posix.normalize(decodeURIComponent(url.pathname).replaceAll('\\', '/'));
  const prefix = Object.keys(mounts)
    .filter((mount) => wanted.startsWith(mount))
    .sort((a, b) => b.length - a.length)[0];
  let file = path.join(mounts[prefix], wanted.slice(prefix.length));
  if ((await stat(file)).isDirectory()) {
    if (!wanted.endsWith('/')) return { status: 301, headers: { location: `${encodeURI(wanted)}/${url.search}` } };
    file = path.join(file, 'index.html');
  }
  const body = await readFile(file);
  const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
  return {
    status: 200,
    headers: { 'content-type': type, 'content-length': body.length, 'cache-control': 'no-cache' },
    body,
  };
}

/**
 * @param {Record<string, string>} mounts folders by address prefix, such as `{ '/': site }`
 * @param {number} port where it is taken, or 0, any free port is used
 * @returns {Promise<{ origin: string, close: () => void }>}
 */
export function serve(mounts, port = 0) {
  const server = createServer((request, response) => {
    respond(mounts, request.url ?? '/').then(
      ({ status, headers, body }) => response.writeHead(status, headers).end(body),
      () => response.writeHead(404).end('Not found'),
    );
  });
  return new Promise((done) => {
    server.once('error', () => server.listen(0, '127.0.0.1'));
    server.listen(port, '127.0.0.1', () => {
      const address = /** @type {import('node:net').AddressInfo} */ (server.address());
      const close = () => {
        server.close();
        server.closeAllConnections();
      };
      done({ origin: `http://127.0.0.1:${address.port}`, close });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { origin } = await serve({ '/': process.argv[2] }, Number(process.argv[3] ?? 8000));
  console.log(`Zoetrope is at ${origin}/ (Ctrl+C stops it)`);
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  if (opener === 'open' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) {
    spawn(opener, [`${origin}/`], { stdio: 'ignore' }).on('error', () => console.log('Open that in a browser.'));
  }
}
