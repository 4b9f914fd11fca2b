// What the page's address holds: a room's code after "#", and "?verbose" for a log on the console.
import { textAt } from "../platform/web/memory.js";

const verbose = new URLSearchParams(location.search).has("verbose");

/** Chat programs often take the sentence's last mark into a link. */
export const roomCode = () => location.hash.match(/^#?([a-z0-9]*)/i)[1].toUpperCase();

export function showRoom(pointer) {
  history.replaceState(null, "", Object.assign(new URL(location), { hash: textAt(pointer) }));
}

/** A link to another room of this server loads nothing by itself, and a page that Back restores has lost its sockets. */
export function reloadOnNewAddress() {
  addEventListener("hashchange", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

export function logLine(pointer) {
  if (verbose) console.log(`stackrun: ${textAt(pointer)}`);
}
