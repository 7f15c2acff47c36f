// A page's state, which outlives navigation and reloads.

import { toast } from "./dom.js";

const PREFIX = "tilewright ";

/** @template {object} State */
export class Kept {
  #key;
  #initial;
  #version;
  #lasting;
  #news = new EventTarget();
  #isWarned = false;

  /** @param {string} name @param {State} initial @param {number} version @param {boolean} lasting */
  constructor(name, initial, version, lasting) {
    this.#key = PREFIX + name;
    this.#initial = initial;
    this.#version = version;
    this.#lasting = lasting;
    /** Change it only by `set`. @type {Readonly<State>} */
    this.value = this.#read();
    addEventListener("storage", ({ key }) => {
      if (lasting && key === this.#key) this.value = this.#read();
    });
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.value = { ...this.value, ...changes };
    try {
      this.#storage.setItem(this.#key, JSON.stringify({ version: this.#version, value: this.value }));
    } catch {
      if (!this.#isWarned) toast("The browser has no room to keep this, so a reload may lose it.", "warn");
      this.#isWarned = true;
    }
    this.#news.dispatchEvent(new Event("change"));
  }

  forget() {
    this.value = this.#initial;
    this.#storage.removeItem(this.#key);
    this.#news.dispatchEvent(new Event("change"));
  }

  /** Call `draw` after each change, until `signal` is aborted. @param {() => unknown} draw @param {AbortSignal} signal */
  watch(draw, signal) {
    this.#news.addEventListener("change", () => draw(), { signal });
  }

  get #storage() {
    return this.#lasting ? localStorage : sessionStorage;
  }

  /** @returns {State} */
  #read() {
    try {
      const { version, value } = JSON.parse(this.#storage.getItem(this.#key) ?? "{}");
      return { ...this.#initial, ...(version === this.#version && value) };
    } catch {
      return this.#initial;
    }
  }
}

/** @type {Map<string, unknown>} */
const opened = new Map();

/**
 * The one state of that name, which must be JSON. It is this tab's, or if `lasting` the browser's. What was
 * kept under another `version` is not read.
 * @template {object} State
 * @param {string} name @param {State} initial @returns {Kept<State>}
 */
export function kept(name, initial, { version = 1, lasting = false } = {}) {
  if (!opened.has(name)) opened.set(name, new Kept(name, initial, version, lasting));
  return /** @type {Kept<State>} */ (opened.get(name));
}

/**
 * `entries` with `value` as its newest, or without `key` if that is null; and with no more than `most`.
 * @template Value
 * @param {[string, Value][]} entries @param {string} key @param {Value | null} value @param {number} most
 * @returns {[string, Value][]}
 */
export function withNewest(entries, key, value, most) {
  const others = entries.filter(([each]) => each !== key);
  return value === null ? others : [...others.slice(1 - most), [key, value]];
}

/** The form for a new game, as it was last filled in. */
export const lastNewGame = () => JSON.parse(localStorage.getItem("new game") ?? "{}");

/** @param {Record<string, unknown>} changes */
export function keepNewGame(changes) {
  localStorage.setItem("new game", JSON.stringify({ ...lastNewGame(), ...changes }));
}
