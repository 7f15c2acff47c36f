// Why one move is better than another, in the server's sentences.

import { ask, newest, refusal } from "./api.js";
import { fill, h, sentence } from "./dom.js";

export class Explanation {
  element = h("div.explanation.stack.small", { role: "group", "aria-label": "Why", hidden: true });
  #signal;
  #asked = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = newest(signal);
  }

  hide() {
    this.#signal();
    this.#asked = "";
    this.#draw([]);
  }

  /**
   * Ask about `move`, beside `rival`. Asking the same again does nothing.
   * @param {AboutPosition} position @param {string} move @param {string | null} [rival]
   */
  async explain(position, move, rival = null) {
    const body = { ...position, move, rival };
    if (JSON.stringify(body) === this.#asked) return;
    this.#asked = JSON.stringify(body);
    this.#draw([]);
    const answer = await ask("POST /explain", { body, signal: this.#signal() }).catch(
      refusal((text) => {
        this.#asked = "";
        this.#draw([sentence(text)]);
      }),
    );
    if (answer) this.#draw(answer.sentences);
  }

  /** @param {string[]} sentences */
  #draw(sentences) {
    fill(
      this.element,
      sentences.map((text) => h("p", text)),
    ).hidden = !sentences.length;
  }
}
