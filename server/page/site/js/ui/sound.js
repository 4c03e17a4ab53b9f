// Sounds are synthesised, so there is nothing to download.

import { recall } from "../storage.js";

/** Each sound's pitches in hertz, one after the other, and how many seconds each rings. */
const SOUNDS = {
  move: { pitches: [210], ring: 0.07 },
  capture: { pitches: [260, 150], ring: 0.12 },
  turn: { pitches: [660, 880], ring: 0.25 },
  end: { pitches: [392, 494, 587, 784], ring: 0.5 },
};

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after the visitor has done something.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (audio?.state !== "running" || recall("muted")) return;
  const { pitches, ring } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.22, start).exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
