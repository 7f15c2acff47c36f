// The fields that narrow the list of moves.

import { button, field, h, icon, select } from "../dom.js";
import { kept } from "../kept.js";

const NONE = { word: "", square: "", uses: "", keeps: "", blank: "", bingo: "" };
const EITHER = [
  ["", "Either"],
  ["true", "Yes"],
  ["false", "No"],
];
const state = kept("filter", NONE);

export class MoveFilter {
  element = h("div.filter", { role: "group", "aria-label": "Filter", hidden: !this.where });
  toggle = button(icon("filter"), () => this.#open(this.element.hidden), {
    "aria-label": "Filter",
    title: "Filter the moves",
    "aria-expanded": Boolean(this.where),
  });
  #change;

  /** @param {() => unknown} change */
  constructor(change) {
    this.#change = change;
    this.#draw();
  }

  /** The conditions, or null if there are none. @returns {Api["Conditions"] | null} */
  get where() {
    const { word, square, uses, keeps, blank, bingo } = state.value;
    const [text, either] = [
      (/** @type {string} */ typed) => typed.trim() || null,
      (/** @type {string} */ chosen) => (chosen ? chosen === "true" : null),
    ];
    const where = {
      word: text(word),
      square: text(square),
      uses: text(uses),
      keeps: text(keeps),
      blank: either(blank),
      bingo: either(bingo),
    };
    return Object.values(where).some((value) => value !== null) ? where : null;
  }

  /** A filter that is out of sight is off. @param {boolean} isOpen */
  #open(isOpen) {
    const wasOn = this.where;
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = `${isOpen}`;
    if (isOpen) return this.element.querySelector("input")?.focus();
    state.forget();
    this.#draw();
    if (wasOn) this.#change();
  }

  #draw() {
    /** @param {keyof typeof NONE} key @param {string} value */
    const set = (key, value) => {
      state.set({ [key]: value });
      this.#change();
    };
    /** @param {keyof typeof NONE} key @param {string} label @param {string} placeholder */
    const typed = (key, label, placeholder) => {
      const plain = {
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        maxlength: 100,
      };
      const input = h("input", { ...plain, placeholder, value: state.value[key] });
      input.addEventListener("input", () => set(key, input.value));
      return field(label, input);
    };
    /** @param {keyof typeof NONE} key @param {string} label */
    const chosen = (key, label) =>
      field(
        label,
        select(EITHER, state.value[key], (value) => set(key, value)),
      );
    this.element.replaceChildren(
      typed("word", "Word", "*ING"),
      typed("square", "Covers", "H8"),
      chosen("bingo", "Bingo"),
      typed("uses", "Uses", "Q"),
      typed("keeps", "Keeps", "S?"),
      chosen("blank", "Plays a blank"),
    );
  }
}
