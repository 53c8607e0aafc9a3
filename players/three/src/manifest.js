// What this package reads of bake.json. Zoetrope's docs/crowd-formats.md describes every key.

/**
 * @typedef {'linear' | 'hold' | 'split'} Stepping
 *
 * @typedef {object} ClipEntry
 * @property {string} name
 * @property {number} duration
 * @property {boolean} loop
 * @property {number} steps
 * @property {number} normal_steps
 * @property {Stepping} stepping
 * @property {number[]} offset_min
 * @property {number[]} offset_size
 * @property {number[]} bounds_min
 * @property {number[]} bounds_max
 * @property {number[]} [travel]
 * @property {string} positions_high
 * @property {string} positions_low
 * @property {string} normals
 * @property {{ steps: number, stepping: Stepping, translation_unit: number, stretch_unit: number }} [bones]
 *
 * @typedef {{ material: number, vertices: number, triangles: number, flat: boolean, colors: boolean, uvs: boolean }} FrameMeshEntry
 * @typedef {{ origin: number[], unit: number, meshes: FrameMeshEntry[] }} FrameEntry
 *
 * @typedef {object} Manifest
 * @property {number} version
 * @property {string} mesh
 * @property {'+z' | '-z' | '+x' | '-x'} [forward]
 * @property {number} position_tracks
 * @property {number} normal_tracks
 * @property {ClipEntry[]} clips
 * @property {string} [lod_mesh]
 * @property {{ error: number, materials: (number | null)[], meshes?: string[], team?: boolean[] }[]} [lods]
 * @property {string} [vertices]
 * @property {string} [bone_rows]
 * @property {number[]} [pivot]
 * @property {{ parent: number, origin: number[] }[]} [bones]
 * @property {{ name: string, bone: number, frame: number[] }[]} [joints]
 * @property {{ name: string, meshes: string[] }[]} [outfits]
 * @property {{ mesh: string, material: string }[]} [team_parts]
 * @property {boolean} [simulation]
 * @property {string} [frame_meshes]
 * @property {FrameEntry[]} [frames]
 */

const NEWEST_VERSION = 3;

/**
 * @param {ArrayBuffer} bytes
 * @returns {Manifest}
 */
export function parseManifest(bytes) {
  const manifest = JSON.parse(new TextDecoder().decode(bytes));
  if (manifest?.format !== 'zoetrope-vat' || !manifest.clips?.length) throw new Error('is not a Zoetrope bake');
  if (manifest.version > NEWEST_VERSION)
    throw new Error(`is version ${manifest.version}, and this player reads up to ${NEWEST_VERSION}`);
  return manifest;
}

/**
 * @param {number} steps
 * @param {Stepping} stepping
 */
export const rowCount = (steps, stepping) => (stepping === 'split' ? 2 : 1) * steps + 1;

/**
 * The row on show at `phase`, from 0 to 1. The fraction is how far it is blended into the next.
 * @param {number} steps
 * @param {Stepping} stepping
 * @param {number} phase
 */
export function rowAt(steps, stepping, phase) {
  if (stepping === 'linear') return phase * steps;
  // Without the 1e-5, rounding could show the old pose at the exact time of a STEP key.
  const played = Math.min(phase + 1e-5, 1) * steps;
  return Math.floor(played) + (stepping === 'split' ? played : 0);
}
