// Writes the crowd demo's models. Usage: node assets/crowd/generate.js [FOLDER]
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { NodeIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';

import { makeBat } from './bat.js';
import { makeScenery } from './scenery.js';

const folder = process.argv[2] ?? fileURLToPath(new URL('.', import.meta.url));
const io = new NodeIO().registerExtensions([KHRMaterialsUnlit]);
await io.write(path.join(folder, 'bat.glb'), makeBat());
await io.write(path.join(folder, 'scenery.glb'), makeScenery());
