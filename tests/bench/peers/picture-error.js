// How far a picture of a crowd is from the same renderer's picture at full detail.

/**
 * The root mean square difference, as a share of how far the full picture is from the bare backdrop, so that
 * brighter light does not count as a larger error. Both are RGBA bytes.
 */
export function pictureError(picture, full, backdrop = [51, 56, 71]) {
  let [wrong, signal] = [0, 0];
  for (let i = 0; i < full.length; i++) {
    if (i % 4 === 3) continue;
    wrong += (picture[i] - full[i]) ** 2;
    signal += (full[i] - backdrop[i % 4]) ** 2;
  }
  return Math.sqrt(wrong / signal);
}
