// Draws one of each thing, and puts how many pixels each covers in the page's title.
import { Assets, autoDetectRenderer, Container } from 'pixi.js';
import * as THREE from 'three';
import { type Pack, PackedSprite } from 'zoetrope-pixi';
import { Crowd, Grass, loadBake } from 'zoetrope-three';

const coveredIn = (pixels: ArrayLike<number>) =>
  Array.from(pixels).filter((alpha, i) => i % 4 === 3 && alpha > 0).length;

async function main() {
  const crowd = new Crowd(await loadBake('bake/'));
  const character = crowd.spawn({ clip: 'wag', teamColor: 'red' });
  crowd.addEventListener('event', ({ name }) => name.toUpperCase());
  // @ts-expect-error The types are real ones.
  character.scale = character.scale as unknown as string;

  const renderer = new THREE.WebGLRenderer({ alpha: true });
  const { center, radius } = character.playing.clip.sphere;
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(0, 2, 3 * radius);
  camera.lookAt(center);
  const counts = [crowd, await Grass.load('meadow.json')].map((object) => {
    renderer.render(new THREE.Scene().add(object), camera);
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * 300 * 150)];
    gl.readPixels(0, 0, 300, 150, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return coveredIn(pixels);
  });

  const sprite = new PackedSprite({
    pack: await Assets.load<Pack>(new URL('pack/pack.json', location.href).href),
    scale: 2,
  });
  const pixi = await autoDetectRenderer({ preference: 'webgl' });
  document.title = [...counts, coveredIn(pixi.extract.pixels(new Container({ children: [sprite] })).pixels)].join();
}

main();
