// Loads what `zoetrope-crowd --bake` writes.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { Bones } from './bones.js';
import { MANIFEST, naming, openFiles } from './files.js';
import { parseFrames } from './frames.js';
import { parseManifest } from './manifest.js';
import { loadNodes } from './posed-material.js';
import { Tracks } from './tracks.js';

/** @import { Manifest } from './manifest.js' */

/**
 * @typedef {<T>(file: string, parse: (bytes: ArrayBuffer) => T | Promise<T>) => Promise<T>} Read
 * @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} Part Its `userData` has its `mesh`, and whether it is a `team` part.
 * @typedef {{ error: number, parts: Part[] }} Lod The error is in the model's units.
 *
 * @typedef {object} Clip
 * @property {number} index
 * @property {string} name
 * @property {number} duration in seconds
 * @property {boolean} loop
 * @property {THREE.Vector3} travel the root motion that was stripped, over the whole clip
 * @property {THREE.Box3} bounds holds the model throughout
 * @property {THREE.Sphere} sphere round the bounds
 * @property {boolean} stretches whether it scales a bone
 */

/** An entry of vertices.bin is two tracks and eight influences. TEXCOORD_1 is a vertex's entry, as column and line. */
const WORDS_IN_ENTRY = 10;
const ENTRIES_IN_LINE = 2048;

const TO_FRONT = { '+z': 0, '-z': Math.PI, '+x': -Math.PI / 2, '-x': Math.PI / 2 };

/**
 * @template {{ name: string }} Named
 * @param {Named[]} list
 * @param {string} name
 * @param {string} kind
 */
function findNamed(list, name, kind) {
  const found = list.find((item) => item.name === name);
  if (found) return found;
  throw new Error(`The bake has no ${kind} "${name}"; it has ${list.map((item) => item.name).join(', ') || 'none'}`);
}

export class Bake {
  /**
   * Use `loadBake`.
   * @param {Manifest} manifest
   * @param {Lod[]} lods
   * @param {Tracks | null} tracks
   * @param {Bones | null} bones
   * @param {Part[][] | null} frames
   */
  constructor(manifest, lods, tracks, bones, frames) {
    /** The full mesh first. */
    this.lods = lods;
    this.tracks = tracks;
    this.bones = bones;
    /** Where its topology changes, what is drawn in place of the LODs. */
    this.frames = frames;
    this.outfits = manifest.outfits ?? [];
    this.isSimulation = manifest.simulation ?? false;
    /** Turns the model to face +z. */
    this.toFront = new THREE.Quaternion().setFromEuler(new THREE.Euler(0, TO_FRONT[manifest.forward ?? '+z'], 0));
    /** The box that holds the model in every clip. */
    this.bounds = new THREE.Box3();
    /** @type {Clip[]} */
    this.clips = manifest.clips.map(({ name, duration, loop, ...entry }, index) => {
      const bounds = new THREE.Box3().setFromArray([...entry.bounds_min, ...entry.bounds_max]);
      this.bounds.union(bounds);
      const sphere = bounds.getBoundingSphere(new THREE.Sphere());
      const travel = new THREE.Vector3().fromArray(entry.travel ?? [0, 0, 0]);
      return { index, name, duration, loop, travel, bounds, sphere, stretches: Boolean(entry.bones?.stretch_unit) };
    });
    this.joints = (manifest.joints ?? []).map(({ name, bone, frame }) => ({
      name,
      bone,
      frame: new THREE.Matrix4().fromArray(frame),
    }));
  }

  /** @param {string} name */
  getClip(name) {
    return findNamed(this.clips, name, 'clip');
  }

  /** @param {string} name */
  getOutfit(name) {
    return findNamed(this.outfits, name, 'outfit');
  }

  /**
   * A mesh that no outfit names is part of them all.
   * @param {number} lod or a frame, where it has those
   * @param {number} outfit
   */
  partsOf(lod, outfit) {
    return (this.frames?.[lod] ?? this.lods[lod].parts).filter(({ userData }) => {
      const wearers = this.outfits.filter(({ meshes }) => meshes.includes(userData.mesh));
      return wearers.length === 0 || wearers.includes(this.outfits[outfit]);
    });
  }

  /** @param {string} name */
  getJoint(name) {
    return findNamed(this.joints, name, 'joint');
  }

  /**
   * The number of the nearest of `frames`.
   * @param {number} phase from 0 to 1 through the clip
   */
  frameAt(phase) {
    return this.frames ? Math.round(phase * (this.frames.length - 1)) : 0;
  }

  /** Frees the textures, which its crowds share. */
  dispose() {
    this.tracks?.dispose();
    this.bones?.dispose();
    for (const { material } of this.lods[0].parts) {
      for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
    }
  }
}

/**
 * Turns TEXCOORD_1 into the attributes that shader.js reads.
 * @param {THREE.BufferGeometry} geometry
 * @param {Manifest} manifest
 * @param {Int32Array | null} entries
 */
function bind(geometry, manifest, entries) {
  const uv = geometry.getAttribute('uv1');
  if (!uv) throw new Error('lacks the TEXCOORD_1 that finds each vertex in the bake');
  const [tracks, influences, more] = [2, 4, 4].map((size) => new THREE.Int32BufferAttribute(size * uv.count, size));
  for (let v = 0; v < uv.count; v++) {
    const at = WORDS_IN_ENTRY * (uv.getX(v) + ENTRIES_IN_LINE * uv.getY(v));
    if (entries && !(at + WORDS_IN_ENTRY <= entries.length))
      throw new Error(`names more entries than ${manifest.vertices} has`);
    tracks.set(entries?.subarray(at, at + 2) ?? [uv.getX(v), uv.getY(v)], 2 * v);
    influences.set(entries?.subarray(at + 2, at + 6) ?? [], 4 * v);
    more.set(entries?.subarray(at + 6, at + 10) ?? [], 4 * v);
  }
  const unsigned = (/** @type {THREE.BufferAttribute} */ { array }) => new THREE.Uint32BufferAttribute(array, 4);
  geometry.deleteAttribute('uv1');
  if (manifest.position_tracks + manifest.normal_tracks > 0) geometry.setAttribute('vatTracks', tracks);
  if (influences.array.some(Boolean)) geometry.setAttribute('vatInfluences', unsigned(influences));
  if (more.array.some(Boolean)) geometry.setAttribute('vatMoreInfluences', unsigned(more));
}

/** @param {THREE.Object3D} object */
export const partsOf = (object) => /** @type {Part[]} */ (object.getObjectsByProperty('isMesh', true));

/**
 * @param {Read} read
 * @param {Manifest} manifest
 * @returns {Promise<Lod[]>}
 */
async function loadLods(read, manifest) {
  const entries = manifest.vertices ? await read(manifest.vertices, (bytes) => new Int32Array(bytes)) : null;
  const loadMesh = (/** @type {string} */ file) =>
    read(file, async (bytes) => {
      const gltf = await new GLTFLoader().parseAsync(bytes, '');
      for (const { geometry } of partsOf(gltf.scene)) bind(geometry, manifest, entries);
      return gltf;
    });
  const [full, coarse] = await Promise.all([loadMesh(manifest.mesh), manifest.lod_mesh && loadMesh(manifest.lod_mesh)]);
  const lods = [{ error: 0, parts: partsOf(full.scene) }];
  // Characters are not sorted, so without its depth a far one's hair would be drawn over a near one's.
  for (const { material } of lods[0].parts)
    if (material.transparent) Object.assign(material, { depthWrite: true, alphaTest: 0.02 });
  for (const { userData, parent, material } of lods[0].parts) {
    userData.mesh = userData.name ?? parent?.userData.name ?? '';
    userData.team = manifest.team_parts?.some(
      (one) => [userData.mesh, ''].includes(one.mesh) && one.material === material.name,
    );
  }
  if (!coarse) return lods;

  const materials = new Map(
    lods[0].parts.map(({ material }) => [full.parser.associations.get(material)?.materials, material]),
  );
  for (const [number, lod] of (manifest.lods ?? []).entries()) {
    const parts = partsOf(coarse.scene.children[number]);
    for (const [i, part] of parts.entries()) {
      // The closed pieces of a two-sided part are one-sided here.
      part.userData = { mesh: lod.meshes?.[i], team: lod.team?.[i], closed: part.material.side === THREE.FrontSide };
      part.material = materials.get(lod.materials[i] ?? -1) ?? part.material;
    }
    lods.push({ error: lod.error, parts });
  }
  return lods;
}

/** Whether the page's import map has it. Under a bundler, the nodes load when WebGPURenderer first draws a crowd. */
const importsWebGpu = () =>
  Boolean(globalThis.document?.querySelector('script[type=importmap]')?.textContent?.includes('"three/tsl"'));

/**
 * @param {string | URL | Blob} source the address of a bake's folder, of its bake.json or of a zip; or a zip itself
 * @returns {Promise<Bake>} or an error that names the file and the cause
 */
export async function loadBake(source) {
  const files = await openFiles(source);
  /** @type {Read} */
  const read = (file, parse) => naming(files.folder + file, async () => parse(await files.bytes(file)));
  const { manifest, tracks } = await read(MANIFEST, (bytes) => {
    const manifest = parseManifest(bytes);
    return { manifest, tracks: manifest.position_tracks + manifest.normal_tracks > 0 ? new Tracks(manifest) : null };
  });
  const [lods, bones] = await Promise.all([
    loadLods(read, manifest),
    manifest.bone_rows ? read(manifest.bone_rows, (rows) => new Bones(manifest, rows)) : null,
    tracks?.load(read),
    importsWebGpu() && loadNodes(),
  ]);
  const frames = manifest.frame_meshes
    ? await read(manifest.frame_meshes, (bytes) => parseFrames(bytes, manifest.frames ?? [], lods[0].parts))
    : null;
  return new Bake(manifest, lods, tracks, bones, frames);
}
