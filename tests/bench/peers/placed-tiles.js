// A map whose tiles overlap, for the peers: the tiles that the benchmark's scroll shows, where Tiled puts them and in
// its order. So neither peer spends any time on culling.
import { query } from './timing.js';

export const map = await (await fetch(query.get('map'))).json();
export const [tileset] = map.tilesets;

const [startX, startY] = query.get('camera').split(',').map(Number);
const speed = Number(query.get('scroll').split(',')[0]);

/** The top left corner of the view. */
export const cornerAt = (time) => [Math.round(startX - 640 + time * speed), startY - 360];

/** The bottom left corner of a cell. Hexagons have their odd rows moved. */
function anchorOf(x, y) {
  const { orientation, tilewidth: width, tileheight: height, hexsidelength: side } = map;
  if (orientation === 'isometric') return [((x - y + map.height - 1) * width) / 2, ((x + y + 2) * height) / 2];
  if (orientation === 'hexagonal') return [(x + (y % 2) / 2) * width, (y * (height + side)) / 2 + height];
  return [x * width, (y + 1) * height];
}

export function tilesOf(layer) {
  const [left, top] = cornerAt(0);
  const right = cornerAt((Number(query.get('bench')) + 4) / 60)[0] + 1280;
  const tiles = layer.data.flatMap((gid, index) => {
    const [column, row] = [index % map.width, Math.floor(index / map.width)];
    const [x, bottom] = anchorOf(column, row);
    const y = bottom - tileset.tileheight;
    const shows = gid > 0 && x < right && x + tileset.tilewidth > left && y < top + 720 && bottom > top;
    return shows ? [{ column, row, x, y, picture: gid - 1 }] : [];
  });
  return tiles.sort((a, b) => a.y - b.y || a.x - b.x);
}
