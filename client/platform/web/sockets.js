// The game's byte streams over WebSockets. docs/protocol.md has the exchange with which each begins.
import { answerChallenge } from "./identity.js";
import { bytesAt, wasm } from "./memory.js";

const MAX_MESSAGE_BYTES = 64 * 1024;

const streams = new Map();
let opened = 0;

/** Fires "open" and "close". */
export const socketEvents = new EventTarget();

export function openSocket() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
  const stream = { socket, inbox: [], ready: false, closed: false };
  socket.binaryType = "arraybuffer";
  socket.onmessage = async (challenge) => {
    socket.onmessage = (message) => stream.inbox.push(new Uint8Array(message.data));
    socketEvents.dispatchEvent(new Event("open"));
    socket.send(await answerChallenge(new Uint8Array(challenge.data)));
    stream.ready = true;
  };
  socket.onclose = () => {
    stream.closed = true;
  };
  streams.set(++opened, stream);
  return opened;
}

export function closeSocket(id) {
  streams.get(id).socket.close();
  streams.delete(id);
  socketEvents.dispatchEvent(new Event("close"));
}

/** Gives -1 once the socket has closed and all that came is read. */
export function readSocket(id, pointer, size) {
  const { inbox, closed } = streams.get(id);
  if (inbox.length === 0) return closed ? -1 : 0;
  const taken = inbox[0].subarray(0, size);
  wasm.HEAPU8.set(taken, pointer);
  if (taken.length === inbox[0].length) inbox.shift();
  else inbox[0] = inbox[0].subarray(size);
  return taken.length;
}

export function writeSocket(id, pointer, size) {
  const { socket, ready } = streams.get(id);
  if (!ready || socket.readyState !== WebSocket.OPEN || socket.bufferedAmount > MAX_MESSAGE_BYTES) return 0;
  const count = Math.min(size, MAX_MESSAGE_BYTES);
  socket.send(bytesAt(pointer, count));
  return count;
}

export const socketWasOpen = (id) => streams.get(id).ready;
