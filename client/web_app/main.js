// The page's entry: loads the game, and then drives it with frames, input and a timer.
import * as files from "../platform/web/files.js";
import * as fullscreen from "../platform/web/fullscreen.js";
import * as glyphs from "../platform/web/glyphs.js";
import * as graphics from "../platform/web/graphics.js";
import { loadIdentity } from "../platform/web/identity.js";
import { followInput, pollPads } from "../platform/web/input.js";
import { attach, copyOffered, offer, wasm } from "../platform/web/memory.js";
import * as sockets from "../platform/web/sockets.js";
import * as sound from "../platform/web/sound.js";
import * as textInput from "../platform/web/text_input.js";
import { loadGame } from "./loader.js";
import { hideStatus, Refusal, showFailure } from "./status.js";
import * as tab from "./tab.js";
import timerUrl from "./timer.worker.js";
import { reloadWhenOutdated } from "./updates.js";
import "./style.css";

/** With no frame for this long, as in a hidden tab, the timer keeps the game going. */
const MAX_FRAME_GAP_MS = 100;

const imports = {
  ...files,
  ...fullscreen,
  ...glyphs,
  ...graphics,
  ...sockets,
  ...sound,
  ...textInput,
  ...tab,
  copyOffered,
};

let stopped = false;

/** After a fault the game's memory cannot be trusted, so it is not entered again. */
function guarded(work) {
  return (...values) => {
    if (stopped) return;
    try {
      work(...values);
    } catch (fault) {
      stopped = true;
      showFailure("Stackrun has stopped because of a fault. Reload the page to go on.", fault);
    }
  };
}

const notify = guarded((sentence) => wasm._showNotice(offer(sentence)));

function runFrames() {
  let framedAt = 0;
  const runSoloServer = guarded(wasm._runSoloServer);
  // A message runs after the frame has been shown, so that bots' thinking does not delay it.
  const afterFrame = new MessageChannel();
  afterFrame.port1.onmessage = () => runSoloServer();
  const frame = guarded(() => {
    framedAt = performance.now();
    if (graphics.measureCanvas()) wasm._pushResize();
    wasm._setDensity(graphics.density);
    pollPads();
    wasm._drawFrame();
    afterFrame.port2.postMessage(null);
    requestAnimationFrame(frame);
  });
  frame();
  new Worker(timerUrl).onmessage = guarded(() => {
    if (performance.now() - framedAt < MAX_FRAME_GAP_MS) return;
    wasm._updateGame(0);
    runSoloServer();
  });
}

function followPage() {
  const handleInput = guarded((happenedAt) => wasm._updateGame(performance.now() - happenedAt));
  followInput(handleInput);
  sound.startSoundOnFirstInput();
  fullscreen.followFullscreen((on, refused) => {
    wasm._noteFullscreen(on);
    if (refused) notify("This browser does not allow fullscreen here.");
  });
  document.addEventListener("visibilitychange", guarded(wasm._saveSettings));
  addEventListener("pagehide", guarded(wasm._stopSoloServer));
  tab.followHistory(() => {
    textInput.tapKey("Escape");
    handleInput(performance.now());
  });
  reloadWhenOutdated(() => stopped || !wasm._isPlaying());
}

async function start() {
  if (!window.WebAssembly) throw new Refusal("This browser has no WebAssembly, which Stackrun needs.");
  if (!graphics.gl)
    throw new Refusal(
      "This browser has no WebGL 2, which Stackrun needs. Turn on graphics acceleration, or try another browser.",
    );
  const keptFiles = files.loadKeptFiles(() =>
    notify("The browser refuses to store anything more, so this is lost when the page closes."),
  );
  keptFiles.then(loadIdentity);
  attach(await loadGame(imports));
  (await keptFiles)();
  wasm._createGame(offer(location.origin), textInput.startsWithTouch());
  const { serverPassword, room, roomPassword, watching } = tab.readTabState();
  wasm._joinServer(offer(serverPassword), offer(room), offer(roomPassword), watching);
  followPage();
  runFrames();
  hideStatus();
}

start().catch((fault) =>
  showFailure(fault instanceof Refusal ? fault.message : "Stackrun could not start in this browser.", fault),
);
