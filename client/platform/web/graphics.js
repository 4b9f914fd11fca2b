// Shows a frame's triangles with WebGL 2, in one draw call.
import { bytesAt, offer, wasm } from "./memory.js";

export const canvas = document.querySelector("canvas");
export const gl = canvas.getContext("webgl2", {
  alpha: false,
  antialias: false,
  depth: false,
  powerPreference: "high-performance",
});

const VERTEX_BYTES = 20;
/** More than a 4K screen has would only slow a small graphics chip. */
const MAX_PIXELS = 3840 * 2160;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 texel;
uniform vec2 size;
uniform sampler2D atlas;
out vec4 tint;
out vec2 place;
void main() {
  gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1, -1), 0, 1);
  tint = color;
  place = texel / vec2(textureSize(atlas, 0));
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec4 tint;
in vec2 place;
out vec4 result;
void main() { result = tint * texture(atlas, place); }`;

let sizeUniform;
let atlasLost = false;
let width = 1;
let height = 1;
/** Canvas pixels for each CSS pixel. */
export let density = 1;

function linkProgram() {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

function setUp(atlasWidth, atlasHeight) {
  const program = linkProgram();
  gl.useProgram(program);
  sizeUniform = gl.getUniformLocation(program, "size");

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 8);
  gl.vertexAttribPointer(2, 2, gl.FLOAT, false, VERTEX_BYTES, 12);
  for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);

  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, atlasWidth, atlasHeight);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function startGraphics(atlasWidth, atlasHeight) {
  setUp(atlasWidth, atlasHeight);
  measureCanvas();
  // Phones take the context from a tab that is in the background.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    setUp(atlasWidth, atlasHeight);
    atlasLost = true;
  });
}

export function takeAtlasLoss() {
  const lost = atlasLost;
  atlasLost = false;
  return lost;
}

/** Gives whether the size has changed. Zooming and moving to another screen change it too. */
export function measureCanvas() {
  const area = canvas.getBoundingClientRect();
  const before = [width, height];
  density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (area.width * area.height)));
  width = Math.max(1, Math.round(area.width * density));
  height = Math.max(1, Math.round(area.height * density));
  return width !== before[0] || height !== before[1];
}

export const canvasWidth = () => width;
export const canvasHeight = () => height;

export function uploadPatch(x, y, across, down, pixels) {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, across, down, gl.RGBA, gl.UNSIGNED_BYTE, wasm.HEAPU8, pixels);
}

export function drawTriangles(vertices, count) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.uniform2f(sizeUniform, width, height);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.bufferData(gl.ARRAY_BUFFER, bytesAt(vertices, count * VERTEX_BYTES), gl.STREAM_DRAW);
  gl.drawArrays(gl.TRIANGLES, 0, count);
}

export function offerPicture() {
  return offer(Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (byte) => byte.charCodeAt(0)));
}

export function setPointerVisible(visible) {
  canvas.style.cursor = visible ? "" : "none";
}
