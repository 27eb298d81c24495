// A few quiet sounds, made on the spot.

import type { Sound } from '../generated/host';

/** Each tone's pitch in hertz, and its start and its length in seconds. */
const TONES: Record<Sound | 'end', [number, number, number][]> = {
  move: [[260, 0, 0.07]],
  right: [
    [523, 0, 0.12],
    [784, 0.1, 0.2],
  ],
  wrong: [[165, 0, 0.18]],
  end: [
    [392, 0.35, 0.25],
    [523, 0.5, 0.45],
  ],
};
const VOLUME = 0.07;

let context: AudioContext | undefined;

/** A browser lets a page make sounds only from a touch or a key. */
export function prepareSounds(isWanted: () => boolean): void {
  const wake = (): void => {
    if (typeof AudioContext === 'undefined' || !isWanted()) return;
    (context ??= new AudioContext()).resume().catch(() => undefined);
  };
  for (const type of ['pointerup', 'keydown']) addEventListener(type, wake, true);
}

export function play(sound: Sound | 'end'): void {
  if (context?.state !== 'running' || document.hidden) return;
  for (const [frequency, delay, length] of TONES[sound]) {
    const start = context.currentTime + delay;
    const [tone, volume] = [
      new OscillatorNode(context, { type: 'triangle', frequency }),
      new GainNode(context),
    ];
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
