// Fullscreen, which the browser may refuse, and which the player may leave without the game.

let report;

/** `onChange` is told whether the page is in fullscreen, and whether a request was refused. */
export function followFullscreen(onChange) {
  report = (refused) => onChange(Boolean(document.fullscreenElement), refused);
  document.addEventListener("fullscreenchange", () => report(false));
}

export async function setFullscreen(on) {
  if (Boolean(on) === Boolean(document.fullscreenElement)) return;
  // The game is in the middle of a call, and must not be entered again.
  await Promise.resolve();
  try {
    await (on ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen());
  } catch {
    return report(true);
  }
  // Where the browser allows it, Escape then pauses, and holding it leaves fullscreen.
  if (on) navigator.keyboard?.lock(["Escape"]).catch(() => {});
}
