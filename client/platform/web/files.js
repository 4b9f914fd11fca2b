// Keeps the game's files between visits, and carries them to and from the player's disk.
import { openDatabase, read, readAll, write } from "./database.js";
import { bytesAt, offer, textAt, wasm } from "./memory.js";

/** As LockedFile::State numbers them. */
const [OPENING, OPEN, IN_ANOTHER_TAB, UNREADABLE] = [0, 1, 2, 3];
/** Long enough for this tab's own last lock to be released. */
const LOCK_TIMEOUT_MS = 1000;

let hasStorage = false;
let reportFailure;

/** Gives a function that puts the kept files into the game. `onFailure` is told when one cannot be kept. */
export async function loadKeptFiles(onFailure) {
  reportFailure = onFailure;
  // Somebody who has blocked storage can still play, and hears of it when something is not kept.
  const files = await openDatabase()
    .then(() => readAll("files"))
    .catch(() => null);
  hasStorage = files !== null;
  return () => {
    for (const [path, bytes] of files ?? []) wasm._restoreFile(offer(path), offer(bytes));
  };
}

function keepIn(store, path, bytes, size) {
  write(store, textAt(path), bytesAt(bytes, size).slice()).catch(reportFailure);
}

export const keepFile = (...file) => keepIn("files", ...file);
export const keepLockedFile = (...file) => keepIn("records", ...file);

export function downloadFile(name, bytes, size) {
  const href = URL.createObjectURL(new Blob([bytesAt(bytes, size)]));
  Object.assign(document.createElement("a"), { href, download: textAt(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFile(maxBytes) {
  const chooser = document.querySelector("#file");
  chooser.value = "";
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const bytes = new Uint8Array(await file.slice(0, maxBytes).arrayBuffer());
    wasm._openChosenFile(offer(`./${file.name}`), offer(bytes));
  };
  chooser.click();
}

const locks = new Map();
let locksMade = 0;

export function lockFile(pointer) {
  const path = textAt(pointer);
  const lock = { state: OPENING };
  const released = new Promise((resolve) => {
    lock.release = resolve;
  });
  const hold = async () => {
    const bytes = hasStorage ? await read("records", path) : undefined;
    if (lock.state !== OPENING) return;
    if (bytes) wasm._restoreFile(offer(path), offer(bytes));
    lock.state = OPEN;
    await released;
  };
  // A page without TLS has no locks.
  const held =
    hasStorage && navigator.locks
      ? navigator.locks.request(path, { signal: AbortSignal.timeout(LOCK_TIMEOUT_MS) }, hold)
      : Promise.resolve().then(hold);
  held.catch((error) => {
    lock.state = ["TimeoutError", "AbortError"].includes(error.name) ? IN_ANOTHER_TAB : UNREADABLE;
  });
  locks.set(++locksMade, lock);
  return locksMade;
}

export const lockState = (id) => locks.get(id).state;

export function unlockFile(id) {
  Object.assign(locks.get(id), { state: UNREADABLE }).release();
  locks.delete(id);
}
