// The Grass of players/three on the stage of three-grass.js, with its flowers, and under a sun. `settings` is the address
// of its file. With `mask`, blades are white on black.
import * as THREE from 'three';
import { Grass } from 'zoetrope-three';

import { camera, isMask, run, scene } from './grass-stage.js';
import { query } from './timing.js';

const grass = await Grass.load(query.get('settings'));
if (isMask) Object.assign(grass.settings, { flowers: 0, plumes: 0 });
const sun = new THREE.DirectionalLight(0xffd090, 6);
sun.position.set(0.3, 0.2, -1);
scene.add(grass, sun, new THREE.AmbientLight(0xa0c0e0, isMask ? 1e5 : 2));
grass.focus.copy(camera.position);
run((_, step) => grass.update(step));
