// Has the browser draw letters, for the game's atlas.
import { textAt, wasm } from "./memory.js";

const FAMILY = "Play";
const context = Object.assign(document.createElement("canvas"), { width: 256, height: 128 }).getContext("2d", {
  willReadFrequently: true,
});

let font;
let measured;

export async function addFont(bytes, weight) {
  document.fonts.add(await new FontFace(FAMILY, bytes, { weight }).load());
}

export function measureText(textPointer, size, bold, boxPointer) {
  const text = textAt(textPointer);
  const wanted = `${bold ? "bold " : ""}${size}px ${FAMILY}, sans-serif`;
  if (wanted !== font) context.font = font = wanted;
  const metrics = context.measureText(text);
  const left = Math.floor(-metrics.actualBoundingBoxLeft);
  const top = Math.floor(-metrics.actualBoundingBoxAscent);
  const width = Math.max(0, Math.ceil(metrics.actualBoundingBoxRight) - left);
  // A pile of accents must not cover the lines around it.
  const [ceiling, floor] = [Math.max(top, -2 * size), Math.min(Math.ceil(metrics.actualBoundingBoxDescent), size)];
  measured = { text, left, top: ceiling, width, height: Math.max(0, floor - ceiling) };
  new Int32Array(wasm.HEAPU8.buffer, boxPointer).set([
    left,
    ceiling,
    width,
    measured.height,
    Math.round(metrics.width),
  ]);
}

export function drawMeasuredText(pixels) {
  const { text, left, top, width, height } = measured;
  const canvas = context.canvas;
  if (width > canvas.width || height > canvas.height) {
    Object.assign(canvas, { width: Math.max(width, canvas.width), height: Math.max(height, canvas.height) });
    context.font = font;
  }
  context.clearRect(0, 0, width, height);
  context.fillStyle = "white";
  context.fillText(text, -left, -top);
  wasm.HEAPU8.set(context.getImageData(0, 0, width, height).data, pixels);
}
