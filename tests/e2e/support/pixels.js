// Reading screenshots.
import { PNG } from 'pngjs';

/** The bounding box of the pixels of this colour, give or take the rounding of a scaler. */
export function boxOf(png, colour) {
  const { width, height, data } = PNG.sync.read(png);
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) * 4;
      if (colour.some((value, channel) => Math.abs(data[at + channel] - value) > 2)) continue;
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
    }
  return right < 0
    ? undefined
    : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** For an unscaled image of the canvas: from its client pixels to the image's, by its red square. */
export function canvasPoints(state) {
  const square = boxOf(state.image, [255, 0, 0]);
  return (x, y) => ({ x: square.x + x - 100, y: square.y + y - 80 });
}

/** The position of a regular marker, from the legend. */
export function markerAt(state, label) {
  const [, columns, rows] = /markers: column x (.*?); row y ([^;]*)/.exec(state.text);
  const [, column, row] = /([A-Z]+)(\d+)/.exec(label);
  const read = (list, key) => Number(new RegExp(`\\b${key}=(\\d+)`).exec(list)[1]);
  return { x: read(columns, column), y: read(rows, row) };
}
