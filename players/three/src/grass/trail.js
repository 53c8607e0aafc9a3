// How flat the grass near the camera has been trodden toward +x, -x, +z and -z. The map wraps round, so it never moves.
import * as THREE from 'three';

const SIDE = 512;
/** As grass/plant.glsl has it. */
export const MAP_METRES = 64;

export class Trail {
  #bytes = new Uint8Array(4 * SIDE * SIDE);
  /** The highest of them, or more. */
  #life = 0;
  #ticks = 0;
  texture = Object.assign(new THREE.DataArrayTexture(this.#bytes, SIDE, SIDE, 1), {
    minFilter: THREE.LinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });

  get isTrodden() {
    return this.#life > 0;
  }

  /**
   * @param {THREE.Vector3Like} position
   * @param {number} radius
   * @param {number} strength
   */
  push(position, radius, strength) {
    const perMetre = SIDE / MAP_METRES;
    const [centreX, centreZ] = [position.x * perMetre - 0.5, position.z * perMetre - 0.5];
    const reach = THREE.MathUtils.clamp(radius * perMetre, 1.2, SIDE / 4);
    const height = 255 * Math.min(strength, 1);
    for (let z = Math.ceil(centreZ - reach); z < centreZ + reach; z++) {
      for (let x = Math.ceil(centreX - reach); x < centreX + reach; x++) {
        const [right, down] = [(x - centreX) / reach, (z - centreZ) / reach];
        const flat = height * THREE.MathUtils.clamp(1.25 * (1 - right * right - down * down), 0, 1);
        const at = 4 * ((z & (SIDE - 1)) * SIDE + (x & (SIDE - 1)));
        for (let way = 0; way < 4; way++) {
          const toward = (way < 2 ? right : down) * (way % 2 === 0 ? 3 : -3);
          this.#bytes[at + way] = Math.max(this.#bytes[at + way], flat * Math.min(1 + toward, 1));
        }
      }
    }
    this.#life = 255;
    this.texture.needsUpdate = true;
  }

  /** @param {number} share of the way back up */
  recover(share) {
    this.#ticks += 255 * Math.max(share, 0);
    const by = Math.floor(Math.min(this.#ticks, 255));
    this.#ticks %= 1;
    if (by === 0 || this.#life <= 0) return;
    this.#life -= by;
    const texels = new Uint32Array(this.#bytes.buffer);
    for (let texel = 0; texel < texels.length; texel++) {
      for (let at = 4 * texel; texels[texel] !== 0 && at < 4 * texel + 4; at++)
        this.#bytes[at] = Math.max(this.#bytes[at] - by, 0);
    }
    this.texture.needsUpdate = true;
  }
}
