// The analysis board's notebooks so far, for Undo and Redo. They outlive navigation and reloads.

import { link } from "../address.js";
import { kept } from "../kept.js";
import { addressFor } from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

const MOST = 200;
const MOST_KEPT = 20;

const tab = kept("analyse", { history: /** @type {Notebook[]} */ ([]), at: -1 });
/** For a new tab, as when a phone has closed the last. */
const last = kept("analysed", { notebook: /** @type {Notebook | null} */ (null) }, { lasting: true });

/** A picture's file cannot be kept, and its crops are too big to keep many times. @param {Notebook} notebook */
const storable = (notebook, withPicture = false) => ({
  ...notebook,
  picture: withPicture && notebook.picture ? { ...notebook.picture, file: null } : null,
});

class Journal {
  #history =
    tab.value.history.length || !last.value.notebook ? [...tab.value.history] : [last.value.notebook];
  #at = tab.value.history.length ? tab.value.at : this.#history.length - 1;

  get isEmpty() {
    return !this.#history.length;
  }

  get now() {
    return this.#history[this.#at];
  }

  /** @param {number} steps */
  canGo(steps) {
    return this.#at + steps in this.#history;
  }

  /** @param {number} steps */
  go(steps) {
    if (this.canGo(steps)) this.#at += steps;
    this.#keep();
  }

  /** @param {Notebook} notebook */
  add(notebook) {
    this.#history = [...this.#history.slice(0, this.#at + 1), notebook].slice(-MOST);
    this.#at = this.#history.length - 1;
    this.#keep();
  }

  /** A change that is not worth an Undo of its own. @param {Notebook} notebook */
  replace(notebook) {
    this.#history[this.#at] = notebook;
    this.#keep();
  }

  /** Go to the notebook that has this address, if there is one. @param {Visit["params"]} params */
  find(params) {
    /** @param {Notebook} notebook */
    const fits = (notebook) => link("", addressFor(notebook)) === link("", params);
    const at = this.now && fits(this.now) ? this.#at : this.#history.findLastIndex(fits);
    if (at >= 0) this.go(at - this.#at);
    return at >= 0;
  }

  #keep() {
    const first = Math.max(0, this.#at - MOST_KEPT);
    const near = this.#history.slice(first, this.#at + MOST_KEPT);
    tab.set({ history: near.map((each) => storable(each, each === this.now)), at: this.#at - first });
    last.set({ notebook: storable(this.now) });
  }
}

export const journal = new Journal();
