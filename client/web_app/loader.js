// Fetches the compiled game and its fonts, and keeps them for the next visit.
import boldFontUrl from "fonts/Play-Bold.ttf";
import regularFontUrl from "fonts/Play-Regular.ttf";
import instantiate from "game/stackrun.js";
import gameUrl from "game/stackrun.wasm";
import { addFont } from "../platform/web/glyphs.js";
import { Refusal, showProgress } from "./status.js";

const URLS = [gameUrl, regularFontUrl, boldFontUrl];

/** Browsers keep nothing by themselves from a server with a self-made certificate. A page without TLS has no cache of its own. */
async function openCache() {
  const cache = await caches.open("stackrun");
  for (const request of await cache.keys()) {
    if (!URLS.includes(new URL(request.url).pathname)) cache.delete(request);
  }
  return cache;
}

let loadedBytes = 0;
/** The game waits for these, so that a reload finds them done. */
const keeping = [];

async function download(url, cache) {
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // With no room to keep it, it is fetched again next time.
  if (!kept) keeping.push(cache?.put(url, response.clone()).catch(() => {}));
  const whole = response.clone().arrayBuffer();
  whole.catch(() => {});
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    loadedBytes += part.value.length;
    showProgress(loadedBytes / ASSET_BYTES);
  }
  return whole;
}

function refuse(sentence) {
  return (cause) => {
    throw new Refusal(sentence, { cause });
  };
}

export async function loadGame(imports) {
  const cache = await openCache().catch(() => null);
  const [game, regular, bold] = await Promise.all(URLS.map((url) => download(url, cache))).catch(
    refuse("The server stopped answering before the game had loaded. Reload the page to try again."),
  );
  const [compiled] = await Promise.all([
    WebAssembly.compile(game).catch(refuse("This browser is too old for Stackrun. Update it, or try another.")),
    addFont(regular, "normal"),
    addFont(bold, "bold"),
    ...keeping,
  ]);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (needs, ready) => {
      WebAssembly.instantiate(compiled, needs).then((instance) => ready(instance, compiled), reject);
      return {};
    };
    instantiate({ imports, instantiateWasm }).then(resolve, reject);
  });
}
