import type { Rows } from "haulcraft";

import type { Brush } from "./brush";

const pixelOf = new Map<string, number>();

/** `#rrggbb` as four bytes of a picture, in this machine's order. */
function pixel(colour: string): number {
  let packed = pixelOf.get(colour);
  if (packed === undefined) {
    const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    packed = new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0]!;
    pixelOf.set(colour, packed);
  }
  return packed;
}

const sheet = document.createElement("canvas");
let picture = new ImageData(1, 1);

/** Far away, a robot is a dot. Setting its pixels is much cheaper than a call to the canvas. */
export function paintSwarm(
  brush: Brush,
  rows: Rows<"robots">,
  colourOf: (row: number) => string,
): void {
  const { width, height } = brush.camera;
  if (width < 1 || height < 1) return;
  if (picture.width !== width || picture.height !== height) {
    picture = new ImageData(width, height);
    [sheet.width, sheet.height] = [width, height];
  }
  const pixels = new Uint32Array(picture.data.buffer).fill(0);
  const size = Math.max(Math.round(brush.size * 0.6), 2);
  brush.each(rows, (row, x, y) => {
    const colour = pixel(colourOf(row));
    const left = Math.round(x - size / 2);
    const top = Math.round(y - size / 2);
    for (let line = Math.max(top, 0); line < Math.min(top + size, height); line++) {
      for (let at = Math.max(left, 0); at < Math.min(left + size, width); at++) {
        pixels[line * width + at] = colour;
      }
    }
  });
  sheet.getContext("2d")!.putImageData(picture, 0, 0);
  brush.pen.imageSmoothingEnabled = false;
  brush.pen.drawImage(sheet, 0, 0);
}
