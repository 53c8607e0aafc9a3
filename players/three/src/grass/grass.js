// A meadow that Zoetrope's grass page has saved, on a ground of your own.
import * as THREE from 'three';

import { download, naming } from '../files.js';
import { PerCamera } from '../per-camera.js';
import { decodePng } from '../png.js';
import { Ground } from './ground.js';
import { settingsOf } from './settings.js';
import { MAP_METRES, Trail } from './trail.js';
import { View } from './view.js';

/** @import { Heights } from './ground.js' */
/** @import { Settings } from './settings.js' */

/** The shaders' noise repeats after so many cells. */
const NOISE_PERIOD = 256;
/** Along the wind, and across it. */
const GUST_SIZE = [4.5, 11];
const CLOUD_SIZE = 36;

/** @param {Settings['density_map']} map */
function densityTexture(map) {
  const file = map && Uint8Array.from(atob(map.base64), (letter) => letter.charCodeAt(0)).buffer;
  const { width, height, rgb } = file ? decodePng(file) : { width: 1, height: 1, rgb: new Uint8Array([255, 255, 255]) };
  const texture = new THREE.DataTexture(
    rgb.filter((_, i) => i % 3 === 0),
    width,
    height,
    THREE.RedFormat,
  );
  texture.minFilter = texture.magFilter = THREE.LinearFilter;
  texture.wrapS = texture.wrapT = THREE.MirroredRepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

/** It lies in the world's space, in metres, whatever its own transform. It needs WebGLRenderer. */
export class Grass extends THREE.Object3D {
  receiveShadow = true;
  /** Seconds for trodden grass to stand up again. */
  recoveryTime = 4;
  /** Grass can be parted within about 25 m of this point. Keep it at the player, or where the camera looks. */
  focus = new THREE.Vector3();

  #time = 0;
  /** How far the clouds have drifted. */
  #drift = new THREE.Vector2();
  #ground;
  #trail = new Trail();
  #densities;
  #views;
  /** @type {Record<string, THREE.IUniform>} */
  #uniforms = {};

  /**
   * @param {string | URL | object} source the address of a settings file, or its parsed contents
   * @param {THREE.Object3D | Heights} [ground] It is sampled now. Without one, the grass is level and has no end.
   * @returns {Promise<Grass>} or an error that names the file and the cause
   */
  static async load(source, ground) {
    const url =
      typeof source === 'string' || source instanceof URL
        ? new URL(source, globalThis.document?.baseURI ?? location.href)
        : null;
    const [settings, glsl] = await Promise.all([
      naming(url?.href ?? 'settings', async () =>
        settingsOf(url ? JSON.parse(new TextDecoder().decode(await download(url))) : source),
      ),
      import('./glsl.js'),
    ]);
    return new Grass(settings, new Ground(ground), glsl.default);
  }

  /**
   * Use `Grass.load`.
   * @param {Settings} settings
   * @param {Ground} ground
   * @param {Record<string, string>} glsl
   */
  constructor(settings, ground, glsl) {
    super();
    /** As in the file. A change to a number or a colour shows after the next `update`. */
    this.settings = settings;
    this.#ground = ground;
    this.#densities = densityTexture(settings.density_map);
    this.update(0);
    const isSparse = ground.ends || Boolean(settings.density_map);
    this.#views = new PerCamera(() => new View(this, ground, glsl, isSparse, this.#uniforms));
    this.add(this.#views);
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    return this.#ground.heightAt(x, z);
  }

  /**
   * Treads a disc of grass flat. Call it in each frame for whatever walks there.
   * @param {THREE.Vector3Like} position
   * @param {number} radius
   * @param {number} strength from 0 to 1
   */
  push(position, radius = 0.5, strength = 1) {
    if (Math.max(Math.abs(position.x - this.focus.x), Math.abs(position.z - this.focus.z)) + radius > MAP_METRES / 2)
      return;
    this.#trail.push(position, radius, strength);
    this.#uniforms.u_pushed.value = true;
  }

  /** @param {number} seconds since the last call */
  update(seconds) {
    const { settings } = this;
    const { degToRad, euclideanModulo, clamp } = THREE.MathUtils;
    const [x, z] = [Math.sin(degToRad(settings.wind_heading_deg)), -Math.cos(degToRad(settings.wind_heading_deg))];
    this.#time += seconds;
    this.#drift.addScaledVector(new THREE.Vector2(x, z), (-4 * seconds) / CLOUD_SIZE);
    this.#trail.recover(seconds / this.recoveryTime);
    const slopeLimit = clamp(settings.slope_limit_deg, 1, 88);
    const { width, height } = this.#densities.image;
    const perTexel = Math.max(width, height) / (settings.terrain?.size_m ?? settings.map_size_m);
    const values = {
      ...this.#ground.uniforms,
      u_densities: this.#densities,
      u_density_place: [0.5, 0.5, perTexel / width, perTexel / height],
      u_slope_limit: [slopeLimit, Math.max(slopeLimit - 6, 0)].map((degrees) => Math.cos(degToRad(degrees))),
      u_lush: settings.colors.lush,
      u_dry: settings.colors.dry,
      u_petal: settings.colors.petal,
      u_patch_place: [0, 0, 1 / 7],
      u_region_place: [0, 0, 1 / 47],
      u_seed: 1,
      u_tile_size: 2,
      u_blade_size: [settings.width_m, settings.height_m],
      u_clumping: settings.clumping,
      u_wind: [x, z, settings.wind, (2.6 * this.#time) % (2 * Math.PI)],
      u_gust_axes: [x / GUST_SIZE[0], z / GUST_SIZE[0], -z / GUST_SIZE[1], x / GUST_SIZE[1]],
      u_gust_origin: [euclideanModulo(-this.#time, NOISE_PERIOD), 0],
      u_cloud_place: [
        ...[...this.#drift].map((cells) => euclideanModulo(cells, NOISE_PERIOD)),
        1 / CLOUD_SIZE,
        settings.cloud_cover,
      ],
      u_pushes: this.#trail.texture,
      u_push_places: [0, 0, 1 / MAP_METRES, 1, ...Array(16).fill(0)],
      u_push_centre: [this.focus.x, this.focus.z],
      u_pushed: this.#trail.isTrodden,
    };
    for (const [name, value] of Object.entries(values)) (this.#uniforms[name] ??= { value }).value = value;
  }

  dispose() {
    for (const owned of [this.#views, this.#ground.texture, this.#densities, this.#trail.texture]) owned.dispose();
  }
}
