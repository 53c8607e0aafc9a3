// What this package reads of a meadow's settings file. Zoetrope's docs/grass.md describes every key.

const NEWEST_VERSION = 2;

const USUAL = {
  grass: true,
  blades: 250_000,
  field_m: 50,
  height_m: 0.85,
  width_m: 0.024,
  clumping: 0.7,
  flowers: 0.3,
  plumes: 0.3,
  range_m: 0,
  slope_limit_deg: 90,
  map_size_m: 256,
  wind: 0.5,
  wind_heading_deg: 110,
  cloud_cover: 0.38,
  colors: { ambient: [0.38, 0.53, 0.64], lush: [0.05, 0.18, 0.035], dry: [0.26, 0.31, 0.07], petal: [0.95, 0.9, 0.78] },
};

/** @typedef {typeof USUAL & { density_map?: { base64: string }, terrain?: { size_m: number } }} Settings */

/**
 * @param {any} file as parsed
 * @returns {Settings}
 */
export function settingsOf(file) {
  if (file?.format !== 'zoetrope-grass') throw new Error("is not a Zoetrope meadow's settings");
  if (file.version > NEWEST_VERSION)
    throw new Error(`is version ${file.version}, and this player reads up to ${NEWEST_VERSION}`);
  for (const [key, usual] of Object.entries(USUAL))
    if (key in file && typeof file[key] !== typeof usual) throw new Error(`its "${key}" must be a ${typeof usual}`);
  const settings = { ...USUAL, ...file, colors: { ...USUAL.colors, ...file.colors } };
  if (!(settings.field_m >= 20 && settings.field_m <= 200 && settings.blades <= 5e6))
    throw new Error('its "field_m" must be from 20 to 200, and its "blades" at most 5,000,000');
  return settings;
}
