// The browser's key. It is made here, cannot be exported, and like all that a page stores belongs to one server.
import { addIfAbsent, read } from "./database.js";

const PROOF_VERSION = 1;
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

async function loadOrMakeKeys() {
  return (
    (await read("keys", "identity")) ??
    addIfAbsent("keys", "identity", await crypto.subtle.generateKey(ALGORITHM, false, ["sign"]))
  );
}

let keys;

/** A page without TLS has no cryptography, and one without storage no lasting key. Both play as guests. */
export function loadIdentity() {
  keys = loadOrMakeKeys().catch(() => null);
}

export async function answerChallenge(challenge) {
  const pair = await keys;
  if (!pair) return Uint8Array.of(PROOF_VERSION);
  const preamble = new TextEncoder().encode(`stackrun identity ${PROOF_VERSION}\n${location.origin}\n`);
  const signed = Uint8Array.of(...preamble, ...challenge.subarray(1));
  const parts = await Promise.all([
    crypto.subtle.exportKey("raw", pair.publicKey),
    crypto.subtle.sign(ALGORITHM, pair.privateKey, signed),
  ]);
  return Uint8Array.of(PROOF_VERSION, ...parts.flatMap((part) => [...new Uint8Array(part)]));
}
