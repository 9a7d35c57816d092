/** Semitones of a pentatonic scale, in which any notes agree. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];
const BASE_HZ = 523.25;
const MIN_GAP_SECONDS = 0.06;

let audio: AudioContext | undefined;
let lastPing = 0;

/** Call it from a click: browsers start sound only then. */
export function enableSound(): void {
  audio ??= new AudioContext();
  audio.resume();
  chime(false);
}

function tone(semitones: number, volume: number, seconds: number, delay = 0): void {
  if (!audio) return;
  const start = audio.currentTime + delay;
  const voice = new OscillatorNode(audio, {
    frequency: BASE_HZ * 2 ** (semitones / 12),
    type: "triangle",
  });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + 0.005);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  voice.connect(level).connect(audio.destination);
  voice.start(start);
  voice.stop(start + seconds);
}

/** A peg's note. `height` is from 0 at the floor to 1 at the top. */
export function ping(height: number): void {
  if (!audio || audio.currentTime - lastPing < MIN_GAP_SECONDS) return;
  lastPing = audio.currentTime;
  tone(SCALE[Math.round(height * (SCALE.length - 1))] ?? 0, 0.05, 0.18);
}

export function chime(grand: boolean): void {
  for (const [step, note] of (grand ? [0, 4, 7, 12, 16] : [0, 7]).entries()) {
    tone(note, 0.12, 0.45, step * 0.08);
  }
}
