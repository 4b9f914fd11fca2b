// Plays the game's clips with Web Audio.
import { wasm } from "./memory.js";

const MAX_VOICES = 24;

let audio;
const clips = [];
const voices = [];
const loops = new Map();

/** A browser allows sound only after the player has done something. */
export function startSoundOnFirstInput() {
  const resume = () => {
    // Escape and the modifier keys do not count.
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext({ latencyHint: "interactive" });
    if (audio.state !== "running") audio.resume();
  };
  for (const type of ["keydown", "mousedown", "touchend"]) addEventListener(type, resume, true);
  document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : audio?.resume()));
}

export function loadClip(pointer, frames, channels, sampleRate) {
  const values = new Int16Array(wasm.HEAPU8.buffer, pointer, frames * channels);
  const clip = new AudioBuffer({ length: frames, numberOfChannels: channels, sampleRate });
  for (let channel = 0; channel < channels; channel++) {
    const samples = clip.getChannelData(channel);
    for (let frame = 0; frame < frames; frame++) samples[frame] = values[frame * channels + channel] / 32768;
  }
  return clips.push(clip) - 1;
}

function startVoice(options, gain, pan) {
  const source = new AudioBufferSourceNode(audio, options);
  const volume = new GainNode(audio, { gain });
  source.connect(volume).connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
  source.start();
  return { source, volume, gain };
}

export function playClip(clip, gain, pitch, pan) {
  if (audio?.state !== "running") return;
  if (voices.length === MAX_VOICES) voices.shift().source.stop();
  voices.push(startVoice({ buffer: clips[clip], playbackRate: pitch }, gain, pan));
}

export function loopClip(clip, gain) {
  const voice = loops.get(clip);
  if (gain <= 0) {
    voice?.source.stop();
    loops.delete(clip);
  } else if (voice) {
    if (voice.gain !== gain) voice.volume.gain.value = voice.gain = gain;
  } else if (audio?.state === "running") {
    loops.set(clip, startVoice({ buffer: clips[clip], loop: true }, gain, 0));
  }
}
