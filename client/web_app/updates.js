// Reloads the page once its server has another version of it.
import { socketEvents } from "../platform/web/sockets.js";

const RETRY_MS = 3000;
/** For how many tries a server that is gone is waited for. */
const MAX_TRIES = 200;

const ownScript = new URL(import.meta.url).pathname;

async function isOutdated() {
  const response = await fetch("/", { cache: "no-cache" });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return !(await response.text()).includes(ownScript);
}

/** An update restarts the server, so it is asked whenever a connection begins or ends. */
export function reloadWhenOutdated(mayReload) {
  let checking = false;
  const check = async () => {
    if (checking) return;
    checking = true;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const outdated = await isOutdated().catch(() => undefined);
      if (outdated) return setInterval(() => mayReload() && location.reload(), 500);
      if (outdated === false) break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    checking = false;
  };
  socketEvents.addEventListener("open", check);
  socketEvents.addEventListener("close", check);
}
