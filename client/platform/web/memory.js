// The compiled game, and how bytes get into and out of its memory.

export let wasm;

export function attach(module) {
  wasm = module;
}

/** A view, which is good only until the game runs again. */
export function bytesAt(pointer, size) {
  return wasm.HEAPU8.subarray(pointer, pointer + size);
}

export function textAt(pointer) {
  return new TextDecoder().decode(wasm.HEAPU8.subarray(pointer, wasm.HEAPU8.indexOf(0, pointer)));
}

const offers = [];

/** Keeps bytes or text for `take_offered`, and gives the size to pass to the game. */
export function offer(data) {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  offers.push(bytes);
  return bytes.length;
}

export function copyOffered(pointer) {
  wasm.HEAPU8.set(offers.shift(), pointer);
}
