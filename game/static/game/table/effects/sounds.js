/** The sounds of the table, synthesised so that there is nothing to download. */

import { options } from "../options.js";

const SILENCE = 0.0001; // An exponential fade cannot reach zero.
// An output that is left open works at its silence, for more CPU than all the rest of the page.
const OPEN_FOR = 2200;
const TOO_LATE = 500;

/** @type {AudioContext | null} */
let audio = null;
let closing = 0;

/** A browser lets a page make sound only once it has been touched. */
function wake() {
  if (options.sound && "AudioContext" in window) open((audio ??= new AudioContext()));
}

/** @param {AudioContext} output */
function open(output) {
  clearTimeout(closing);
  closing = setTimeout(() => output.suspend(), OPEN_FOR);
  return output.resume();
}

addEventListener("click", wake);
addEventListener("keyup", wake);
if (navigator.userActivation?.hasBeenActive) wake();

/** @type {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  dealt(audio) {
    for (let card = 0; card < 13; card++) rustle(audio, card * 0.05, 0.05, 3200, 0.25);
  },
  call: (audio) => ring(audio, 0, 0.09, 330, 0.2),
  card(audio) {
    rustle(audio, 0, 0.07, 1900, 0.5);
    ring(audio, 0, 0.06, 140, 0.25);
  },
  // A spoon against a tea glass.
  turn(audio) {
    for (const at of [0.1, 0.23]) {
      ring(audio, at, 0.45, 2093, 0.1);
      ring(audio, at, 0.2, 5440, 0.03);
    }
  },
  hurry(audio) {
    for (const at of [0, 0.16, 0.32]) ring(audio, at, 0.1, 880, 0.15);
  },
  finished(audio) {
    [523, 659, 784, 1047].forEach((pitch, note) => ring(audio, 0.9 + note * 0.12, 0.7, pitch, 0.1));
  },
};

/** @param {string} name Whatever has no sound passes in silence. */
export async function sound(name) {
  if (!options.sound || !audio || !SOUNDS[name]) return;
  const askedAt = performance.now();
  await open(audio).catch(() => {}); // A phone may keep it waiting until the next touch.
  if (performance.now() - askedAt < TOO_LATE && audio.state === "running") SOUNDS[name](audio);
}

/**
 * A struck note.
 * @type {(audio: AudioContext, at: number, length: number, pitch: number, volume: number) => void}
 */
function ring(audio, at, length, pitch, volume) {
  const note = new OscillatorNode(audio, { frequency: pitch });
  note.connect(fade(audio, at, length, volume));
  note.start(audio.currentTime + at);
  note.stop(audio.currentTime + at + length);
}

/**
 * Card on cloth: a burst of noise around one pitch.
 * @type {typeof ring}
 */
function rustle(audio, at, length, pitch, volume) {
  const buffer = audio.createBuffer(1, length * audio.sampleRate, audio.sampleRate);
  const noise = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(noise, 0);
  const burst = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch });
  burst.connect(filter).connect(fade(audio, at, length, volume));
  burst.start(audio.currentTime + at);
}

/** @type {(audio: AudioContext, at: number, length: number, volume: number) => GainNode} */
function fade(audio, at, length, volume) {
  const fader = new GainNode(audio);
  fader.gain.setValueAtTime(volume, audio.currentTime + at);
  fader.gain.exponentialRampToValueAtTime(SILENCE, audio.currentTime + at + length);
  fader.connect(audio.destination);
  return fader;
}
