// The loading bar, and the sentence that takes its place if the game cannot run.

const status = document.querySelector("#status");
const bar = status.querySelector("progress");

/** An error whose message is a sentence for the player. */
export class Refusal extends Error {}

export function showProgress(share) {
  bar.value = share;
}

export function hideStatus() {
  if (!bar.hidden) status.hidden = true;
}

export function showFailure(sentence, fault) {
  console.error(fault);
  status.querySelector("p").textContent = sentence;
  status.hidden = false;
  bar.hidden = true;
}
