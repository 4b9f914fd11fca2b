// Passes keys, the mouse, fingers and gamepads to the game, each as it happens.
import { canvas, density } from "./graphics.js";
import { offer, wasm } from "./memory.js";
import { followTextInput, isTyping, openKeyboardAt, restartText, typeText } from "./text_input.js";

const [DOWN, MOVE, UP] = [0, 1, 2];
const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;
/** Reloading, the address bar, zooming and the developer's tools. Left Ctrl is also a key of the game. */
const BROWSER_SHORTCUTS = /^(KeyR|KeyL|KeyI|Equal|Minus|Digit0)$/;

function isCharacter(event) {
  return [...event.key].length === 1 && (!event.ctrlKey || event.altKey);
}

function pushKey(event, down) {
  // A phone's keyboard names no position.
  wasm._pushKey(offer(event.code || event.key), down, event.shiftKey, event.ctrlKey, event.altKey);
}

function pressKey(event) {
  // macOS reports no release of a key that went down under Command.
  if (event.metaKey || event.code === "F5" || (event.ctrlKey && BROWSER_SHORTCUTS.test(event.code))) return;
  if (isTyping()) {
    const pastes = event.ctrlKey
      ? event.key.toLowerCase() === "v" || event.code === "KeyV"
      : event.shiftKey && event.key === "Insert";
    const composes = event.isComposing || ["Dead", "Process", "Unidentified"].includes(event.key);
    if (pastes || composes || isCharacter(event)) return;
    restartText();
  }
  event.preventDefault();
  pushKey(event, true);
  if (isCharacter(event)) typeText(event.key);
}

function pixelOf({ clientX, clientY }) {
  const area = canvas.getBoundingClientRect();
  return [(clientX - area.left) * density, (clientY - area.top) * density];
}

function pushTouches(event, step) {
  event.preventDefault();
  for (const touch of event.changedTouches) {
    const place = event.type === "touchcancel" ? [-1, -1] : pixelOf(touch);
    wasm._pushTouch(step, ...place, (Math.abs(touch.identifier) % 1e6) + 1);
  }
}

/** `handle` is called after each event, with the time at which it happened. */
export function followInput(handle) {
  const on = (target, type, push) => {
    const listener = (event) => {
      push(event);
      handle(event.timeStamp);
    };
    target.addEventListener(type, listener, { passive: false });
  };
  on(window, "keydown", pressKey);
  on(window, "keyup", (event) => pushKey(event, false));
  on(canvas, "mousedown", (event) => {
    // So that the text input keeps the focus.
    if (isTyping()) event.preventDefault();
    wasm._pushMouse(DOWN, ...pixelOf(event), event.button);
  });
  on(window, "mouseup", (event) => wasm._pushMouse(UP, ...pixelOf(event), event.button));
  on(canvas, "wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    wasm._pushWheel(...pixelOf(event), -event.deltaY / (event.deltaMode ? LINES_PER_NOTCH : PIXELS_PER_NOTCH));
  });
  on(canvas, "touchstart", (event) => pushTouches(event, DOWN));
  on(canvas, "touchmove", (event) => pushTouches(event, MOVE));
  on(canvas, "touchend", (event) => pushTouches(event, UP));
  on(canvas, "touchcancel", (event) => pushTouches(event, UP));
  on(window, "focus", () => wasm._pushFocus(true));
  on(window, "blur", () => wasm._pushFocus(false));
  on(document, "visibilitychange", () => wasm._pushFocus(!document.hidden));
  followTextInput(handle);
  // This waits for the next frame.
  addEventListener("mousemove", (event) => wasm._pushMouse(MOVE, ...pixelOf(event), 0));
  canvas.addEventListener("touchend", (event) => openKeyboardAt(...pixelOf(event.changedTouches[0])));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** What each gamepad reported last, by its index. */
const pads = new Map();

/** A browser has no events for buttons and sticks, so this is called each frame. */
export function pollPads() {
  const present = [...(navigator.getGamepads?.() ?? [])];
  for (const index of pads.keys()) {
    if (!present[index] && pads.delete(index)) wasm._disconnectPad(index);
  }
  for (const { index, id, buttons, axes } of present.filter(Boolean)) {
    if (!pads.has(index)) wasm._connectPad(index, offer(id));
    const before = pads.get(index) ?? { pressed: [], axes: [] };
    const pressed = buttons.map((button) => button.pressed);
    for (const [button, down] of pressed.entries()) {
      if (down !== before.pressed[button]) wasm._pushPadButton(index, button, down);
    }
    for (const [axis, position] of axes.entries()) {
      if (position !== before.axes[axis]) wasm._pushPadAxis(index, axis, position);
    }
    pads.set(index, { pressed, axes: [...axes] });
  }
}
