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

let shownRoom;

function showAddress(entry) {
  history.replaceState(entry, "", Object.assign(new URL(location), { hash: shownRoom }));
}

export function readTabState() {
  // Chat programs often take the sentence's last mark into a link.
  const room = location.hash.match(/^#?([a-z0-9]*)/i)[1].toUpperCase();
  shownRoom = room;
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
  shownRoom = state.room;
  showAddress(history.state);
  withStorage((storage) => storage.setItem(STATE_KEY, JSON.stringify(state)));
}

/**
 * The browser's Back does what Escape does, and leaves the page only when it is pressed twice running. For that the tab's
 * history has two entries, "below" and "top". A browser lets a page add one only after a key or a touch.
 */
export function followHistory(onBack) {
  const addTopEntry = () => {
    if (history.state === "top") return;
    showAddress("below");
    history.pushState("top", "");
  };
  for (const type of ["keyup", "pointerup"]) addEventListener(type, addTopEntry);
  addEventListener("popstate", ({ state }) => {
    // A link to another room of this server loads nothing by itself.
    if (state === null) return location.reload();
    showAddress(state);
    if (state === "below") onBack();
  });
  // A page that comes back from the browser's memory has lost its sockets.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

export function logLine(pointer) {
  if (verbose) console.log(`stackrun: ${textAt(pointer)}`);
}
