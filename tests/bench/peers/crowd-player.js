// players/three on the stage of the three.js peers. `bake` is the address of the model's bake.
import { Crowd, loadBake } from 'zoetrope-three';

import { clipName, places } from './crowd-scene.js';
import { cheapMaterial, readPicture, run, scene } from './crowd-three-stage.js';
import { pictureError } from './picture-error.js';
import { query } from './timing.js';

const crowd = new Crowd(await loadBake(query.get('bake')), { material: cheapMaterial });
const { duration } = crowd.bake.getClip(clipName);
for (const {
  position: [x, y, z],
  phase,
} of places)
  crowd.spawn({ position: { x, y, z }, clip: clipName, time: phase * duration });
scene.add(crowd);

const [full, tuned] = [0, 1].map((pixelError) => (Object.assign(crowd, { pixelError }), readPicture()));
run((_, step) => crowd.update(step), { error: pictureError(tuned, full) });
