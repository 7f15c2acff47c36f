// A player's clock. It runs on their turn while the game is on the screen, so a game can be left for days.

import { fill, h } from "./dom.js";
import { clockTime } from "./events.js";
import { kept, withNewest } from "./kept.js";

const TICK = 250;
/** A longer gap between ticks means that the machine slept. */
const LONGEST_GAP = 10;
const KEPT_CLOCKS = 30;

/** By game, the seconds that the server has not been told of, and the revision that they follow. */
const untold = kept(
  "clocks",
  { entries: /** @type {[string, [revision: number, seconds: number]][]} */ ([]) },
  { lasting: true },
);

export class Clock {
  element = h("span.clock", { role: "timer", "aria-label": "Your time" });
  /** Spent since the game's revision. */
  seconds = 0;
  /** While an action is on its way, the wait is not the player's. */
  isHeld = false;
  /** @type {Api["Game"] | undefined} */
  #game;
  #ticked = performance.now();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const ticking = setInterval(() => this.#tick(), TICK);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Api["Game"]} game */
  show(game) {
    const [revision, seconds] = untold.value.entries.find(([id]) => id === game.id)?.[1] ?? [-1, 0];
    this.#game = game;
    this.#ticked = performance.now();
    this.seconds = revision === game.revision ? seconds : 0;
    this.element.hidden = !game.clock;
    this.#draw();
  }

  #tick() {
    const game = this.#game;
    const [before, now] = [this.seconds, performance.now()];
    const gap = (now - this.#ticked) / 1000;
    this.#ticked = now;
    if (!game?.clock || !game.actions.includes("move") || document.hidden || this.isHeld || gap > LONGEST_GAP)
      return;
    this.seconds += gap;
    this.#draw();
    if (Math.floor(before) === Math.floor(this.seconds)) return;
    untold.set({
      entries: withNewest(untold.value.entries, game.id, [game.revision, this.seconds], KEPT_CLOCKS),
    });
  }

  #draw() {
    const clock = this.#game?.clock;
    const left = clock ? clock.allowed - clock.used - this.seconds : 0;
    if (this.element.textContent !== clockTime(left)) fill(this.element, clockTime(left));
    this.element.classList.toggle("over", left <= -1);
  }
}
