// The racks and the scores of the analysis board. Your score stays yours, whoever is on turn.

import { field, fill, h, lettersInput } from "../dom.js";

/** @param {string} text */
const rackText = (text) => text.replace(/[ *_]/g, "?").replace(/[^\p{L}?·[\]]/gu, "");

export class PositionFields {
  /** That of the player on turn. */
  rack = lettersInput({ maxlength: 54, enterkeyhint: "done" });
  #other = h("input", {
    placeholder: "If any are known",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 54,
  });
  #otherLabel = h("span");
  #scores = [0, 1].map(() => h("input", { type: "number", min: -9999, max: 9999 }));
  #all = [this.rack, this.#other, ...this.#scores];
  elements = [
    h("div.row", field("Your score", this.#scores[0]), field("Their score", this.#scores[1])),
    h("label.field", this.#otherLabel, this.#other),
  ];
  /** From the player on turn. @type {{racks: string[], scores: number[]}} */
  #shown = { racks: [], scores: [] };
  /** Where each field of a score has its place in that. */
  #places = [0, 1];

  /** @param {(changes: {racks: string[]} | {scores: number[]}) => unknown} change */
  constructor(change) {
    for (const [place, input] of [this.rack, this.#other].entries()) {
      input.addEventListener("input", () => {
        if (input.value !== rackText(input.value)) input.value = rackText(input.value);
        this.#shown.racks = this.#shown.racks.with(place, input.value);
        change({ racks: this.#shown.racks });
      });
    }
    for (const [index, input] of this.#scores.entries()) {
      input.addEventListener("input", () => {
        const score = Math.max(-1e9, Math.min(1e9, Math.trunc(input.valueAsNumber) || 0));
        this.#shown.scores = this.#shown.scores.with(this.#places[index], score);
        change({ scores: this.#shown.scores });
      });
    }
  }

  /** They take no typing until `show` says what they hold. */
  lock() {
    for (const input of this.#all) input.readOnly = true;
  }

  /** @param {string[]} racks @param {number[]} scores @param {number} you the user's place in both */
  show(racks, scores, you) {
    this.#shown = { racks, scores };
    this.#places = [you, you ? 0 : 1];
    const values = [racks[0], racks[1], ...this.#places.map((place) => `${scores[place]}`)];
    for (const [index, input] of this.#all.entries()) {
      input.readOnly = false;
      if (input.value !== values[index]) input.value = values[index];
    }
    this.rack.ariaLabel = this.rack.placeholder = you ? "Their rack" : "Your rack";
    fill(this.#otherLabel, you === 1 ? "Your tiles" : "Their tiles");
  }
}
