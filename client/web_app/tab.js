// What belongs to this tab. Its address has a room's code after "#", and "?verbose" for a log on the console. The rest of
// what a reload needs is in its session storage, which goes when the tab is closed.
import { textAt } from "../platform/web/memory.js";

const verbose = new URLSearchParams(location.search).has("verbose");

const STATE_KEY = "tab 1";

/** Somebody who has blocked storage types passwords again. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function readTabState() {
  // Chat programs often take the sentence's last mark into a link.
  const room = location.hash.match(/^#?([a-z0-9]*)/i)[1].toUpperCase();
  const kept = withStorage((storage) => JSON.parse(storage.getItem(STATE_KEY))) ?? { serverPassword: "" };
  return kept.room === room ? kept : { serverPassword: kept.serverPassword, room, roomPassword: "", watching: false };
}

export function keepTabState(serverPassword, room, roomPassword, watching) {
  const state = {
    serverPassword: textAt(serverPassword),
    room: textAt(room),
    roomPassword: textAt(roomPassword),
    watching,
  };
  history.replaceState(null, "", Object.assign(new URL(location), { hash: state.room }));
  withStorage((storage) => storage.setItem(STATE_KEY, JSON.stringify(state)));
}

/** A link to another room of this server loads nothing by itself, and a page that Back restores has lost its sockets. */
export function reloadOnNewAddress() {
  addEventListener("hashchange", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

export function logLine(pointer) {
  if (verbose) console.log(`stackrun: ${textAt(pointer)}`);
}
