// Text entry and the clipboard. An invisible input lies over the game's text field, so that input methods, dead keys,
// pasting and a phone's keyboard all work. Each change in it reaches the game as deletions and then characters.
import { canvas, density } from "./graphics.js";
import { offer, textAt, wasm } from "./memory.js";

const input = document.querySelector("#text");
/** Some phone keyboards report Backspace only as a change, so there must always be something to delete. */
const PADDING = " ".repeat(64);
/** More than any field of the game takes. */
const MAX_CHARACTERS = 1000;

let field = { x: 0, y: 0, width: 0, height: 0 };
let hadFieldBeforeTouch = false;
let passedOn = PADDING;
let lastInputWasTouch = matchMedia("(pointer: coarse)").matches;

export const isTyping = () => document.activeElement === input;
export const startsWithTouch = () => lastInputWasTouch;

export function restartText() {
  input.value = passedOn = PADDING;
}

export function typeText(text) {
  for (const character of [...text].slice(0, MAX_CHARACTERS)) wasm._pushCharacter(character.codePointAt(0));
}

export function tapKey(code) {
  for (const down of [true, false]) wasm._pushKey(offer(code), down, false, false, false);
}

function passOnChange() {
  const [before, now] = [[...passedOn], [...input.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  for (let deleted = same; deleted < before.length; deleted++) tapKey("Backspace");
  typeText(now.slice(same).join(""));
  passedOn = input.value;
  if (passedOn === "") restartText();
}

export function followTextInput(handle) {
  input.addEventListener("input", (event) => {
    passOnChange();
    handle(event.timeStamp);
  });
  input.addEventListener("focus", restartText);
  addEventListener("pointerdown", (event) => {
    lastInputWasTouch = event.pointerType !== "mouse";
    hadFieldBeforeTouch = field.width > 0;
  });
}

/** A width of 0 means that no text field has the focus. */
export function placeTextInput(x, y, width, height) {
  if (x !== field.x || y !== field.y || width !== field.width) {
    field = { x, y, width, height };
    const place = `translate(${canvas.offsetLeft + x / density}px, ${canvas.offsetTop + y / density}px)`;
    Object.assign(input.style, { transform: place, width: `${width / density}px`, height: `${height / density}px` });
    restartText();
  }
  if (width === 0 && isTyping()) input.blur();
  if (width > 0 && !isTyping() && !lastInputWasTouch) input.focus({ preventScroll: true });
}

/** A phone's keyboard covers half of the game, so it opens only for a tap on the field or one that brings up the field. */
export function openKeyboardAt(x, y) {
  const inside = x >= field.x && x < field.x + field.width && y >= field.y && y < field.y + field.height;
  input.blur();
  if (inside || (field.width > 0 && !hadFieldBeforeTouch)) input.focus();
}

export function copyText(pointer) {
  // Unlike navigator.clipboard, this works on a page without TLS too.
  const text = textAt(pointer);
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) navigator.clipboard?.writeText(text);
}

export function typeClipboard() {
  // The player may refuse, and can still paste with the keyboard.
  navigator.clipboard?.readText().then(typeText, () => {});
}
