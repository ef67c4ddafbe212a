import type { Module } from "./module.ts";

// These are in seconds. Sound is handed to the device early by the lead, so that a late picture
// leaves no gap. Where it does run out it fades, so that it makes no click.
const lead = 0.05;
const largestExcess = 0.1;
const fadeLength = 0.006;
// The display's clock and the device's never quite agree. The speed of playback is bent by up to this
// share, which the ear does not notice, so that the lead stays as it is.
const largestBend = 0.005;

/** Plays the sound of the module's steps. With no device, the game plays on in silence. */
export class Speaker {
  readonly #module: Module;
  #device: { context: AudioContext; fader: GainNode; volume: GainNode } | null = null;
  /** Where the sound that has been scheduled ends, in the device's samples. */
  #end = 0;
  #excessLead = 0;
  #hasSkipped = false;
  #gain = 1;

  constructor(module: Module) {
    this.#module = module;
    // Browsers allow sound only from within a gesture.
    for (const gesture of ["pointerup", "click", "keydown"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
  }

  wake(): void {
    if (!this.#device) {
      // Without this an iPhone counts a game's sound as a ringtone, and its switch silences it.
      const { audioSession } = navigator as { audioSession?: { type: string } };
      if (audioSession) audioSession.type = "playback";
      const context = new AudioContext();
      const [fader, volume] = [new GainNode(context, { gain: 0 }), new GainNode(context)];
      fader.connect(volume).connect(context.destination);
      this.#device = { context, fader, volume };
    }
    if (this.#device.context.state !== "running") this.#device.context.resume().catch(() => {});
  }

  /** Call it at each refresh of the display, after the steps. */
  feed(): void {
    if (this.#device?.context.state !== "running") return;
    const { context, fader, volume } = this.#device;
    const rate = context.sampleRate;
    const gain = this.#module.call("gain");
    if (gain !== this.#gain) volume.gain.setTargetAtTime((this.#gain = gain), context.currentTime, fadeLength);

    const bend = Math.max(-largestBend, Math.min(largestBend, this.#excessLead / 2));
    let piece = new Float32Array(this.#module.ask("take_sound", rate * (1 - bend)).buffer);
    const ahead = this.#end / rate - context.currentTime;
    if (piece.length < fadeLength * rate) return;
    const wantedLead = lead + context.baseLatency;
    const room = wantedLead + largestExcess - ahead;
    if (room < 1 / 60) {
      this.#hasSkipped = true;
      return;
    }
    if (!this.#hasSkipped && ahead > 2 * fadeLength && piece.length / rate < room) {
      fader.gain.cancelScheduledValues(this.#end / rate - fadeLength);
      this.#excessLead += (ahead - wantedLead - this.#excessLead) / 60;
    } else {
      // The steps that a stall has held up are too late to be heard.
      piece = piece.subarray(-Math.round(rate / 60));
      this.#end = Math.max(this.#end, Math.round((context.currentTime + wantedLead) * rate));
      this.#hasSkipped = false;
      fader.gain.setTargetAtTime(1, this.#end / rate, fadeLength / 4);
    }

    const buffer = context.createBuffer(1, piece.length, rate);
    buffer.copyToChannel(piece, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(fader);
    source.start(this.#end / rate);
    this.#end += piece.length;
    fader.gain.setTargetAtTime(0, this.#end / rate - fadeLength, fadeLength / 4);
  }
}
