// The further conditions of a word search. Their names are those of `GET /words`.

import { button, field, fill, h, select } from "./dom.js";

/** Each with its label and an example. */
const TYPED = {
  length: ["Length", "7-8"],
  probability: ["Probability order", "1-500"],
  vowels: ["Vowels", "4+"],
  points: ["Points", "20+"],
  anagram_count: ["Number of anagrams", "1"],
  distinct: ["Different tiles", "-3"],
  includes: ["Includes", "Q"],
  excludes: ["Excludes", "U"],
  takes_prefix: ["Takes the prefix", "RE"],
  takes_suffix: ["Takes the suffix", "S"],
  meaning: ["Meaning has", "fish"],
};
const BLANKS = [
  ["", "Two blanks"],
  ["1", "One blank"],
  ["0", "No blanks"],
];
const TIES = [
  ["", "Leave out"],
  ["true", "Take in"],
];
/** These only say how `probability` is read. */
const SETTINGS = ["blanks", "ties"];

export class Conditions {
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  #controls = {};
  #summary = h("summary");

  /** @param {Api["Options"]} options @param {Visit["params"]} params @param {() => unknown} change */
  constructor(options, params, change) {
    const changed = () => {
      this.#count();
      change();
    };
    const typed = Object.entries(TYPED).map(([name, [label, example]]) => {
      const attributes = { placeholder: `Such as ${example}`, maxlength: 200, autocomplete: "off" };
      this.#controls[name] = h("input", { value: params[name], oninput: changed, ...attributes });
      return field(label, this.#controls[name]);
    });
    /** @param {string} name @param {string} label @param {(string | string[])[]} choices */
    const chosen = (name, label, choices) => {
      this.#controls[name] = select(choices, params[name], changed);
      return field(label, this.#controls[name]);
    };
    const lists = [["", "–"], ...options.lexicons.map(({ name }) => name)];
    const clear = () => {
      for (const control of Object.values(this.#controls)) control.value = "";
      changed();
    };
    const grid = h(
      "div.conditions",
      typed,
      chosen("in_list", "Also in", lists),
      chosen("not_in_list", "Not in", lists),
      chosen("blanks", "Probability with", BLANKS),
      chosen("ties", "Words just as likely", TIES),
      button("Clear", clear),
    );
    this.element = h("details", this.#summary, grid);
    this.#count();
  }

  /** Those that are given. @returns {Record<string, string>} */
  get value() {
    const entries = Object.entries(this.#controls).map(([name, { value }]) => [name, value.trim()]);
    return Object.fromEntries(entries.filter(([, value]) => value));
  }

  get size() {
    return Object.keys(this.value).filter((name) => !SETTINGS.includes(name)).length;
  }

  #count() {
    fill(this.#summary, "More conditions ", this.size > 0 && h("span.pill", this.size));
  }
}
