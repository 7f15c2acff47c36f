// Showing moves: their names, their sums, and tables of them that preview on the board.

import { fill, h } from "./dom.js";

/** Letters with played blanks picked out. @param {string} text */
export const drawLetters = (text) =>
  text.split(/(\p{Ll}+)/u).map((run, index) => (index % 2 ? h("span.as-blank", run) : run));

/** `8G (HAND)Y`, with the square and the old tiles in a lighter hand. @param {string} text */
export function drawMove(text) {
  const [, at, word] = text.match(/^(\d+[A-Z]|[A-Z]\d+) (.*)$/) ?? [];
  if (!at) return h("span.move", text);
  const runs = word
    .split(/(\(.*?\))/)
    .map((run, index) => (index % 2 ? h("span.old", run) : drawLetters(run)));
  return h("span.move", h("span.at", at), " ", runs);
}

/** Each word of a move with the sum that gives its score. @param {Api["Move"]} move */
export function drawSums(move) {
  const sums = move.breakdown.map(({ word, points, multiplier, score }) => {
    const sum = multiplier > 1 ? `(${points.join("+")})×${multiplier}` : points.join("+");
    return h("span", h("b", word), ` ${sum} = ${score}`);
  });
  return h("div.sums", sums, move.bonus > 0 && h("span", h("b", "Bingo"), ` ${move.bonus}`));
}

/**
 * @param {import("./board.js").Board} board
 * @param {Pick<Api["Move"], "placements" | "kind" | "score"> | null} [move]
 */
export const preview = (board, move) =>
  board.set({ preview: move?.placements ?? [], badge: move?.kind === "play" ? move.score : null });

/**
 * A table of moves. Pointing at a row, or reaching it with the arrows, calls `point(move)`; leaving calls
 * it with the chosen move. A click chooses a row, and a double click or Enter calls `play(move)`.
 * @template {{move: string}} Listed
 */
export class MoveTable {
  #head = h("tr");
  #body = h("tbody");
  element = h("table.moves", h("thead", this.#head), this.#body);
  /** @type {Listed[]} */
  #moves = [];
  /** @type {string | null} */
  #chosen = null;
  /** @type {number | null} */
  #hovered = null;
  #hooks;

  /** @param {{point(move: Listed | null): unknown, play(move: Listed): unknown, choose?(): unknown}} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
    this.#body.addEventListener("pointerleave", () => this.#hover(null));
  }

  get chosen() {
    return this.#moves.find(({ move }) => move === this.#chosen) ?? null;
  }

  /**
   * Rows are kept where they can be.
   * @param {Listed[]} moves @param {Child} headers th elements @param {(move: Listed) => Child} cells td elements
   */
  show(moves, headers, cells) {
    this.#moves = moves;
    fill(this.#head, headers);
    const { rows } = this.#body;
    while (rows.length > moves.length) this.#body.deleteRow(-1);
    while (rows.length < moves.length) this.#body.append(this.#row(rows.length));
    for (const [index, move] of moves.entries()) fill(rows[index], cells(move));
    this.#hover(this.#hovered);
  }

  /** Have a move chosen, now or once it is listed. @param {string | null} move */
  choose(move) {
    this.#chosen = move;
    this.#hover(null);
  }

  forget() {
    this.choose(null);
  }

  /** @param {number} index */
  #row(index) {
    return h("tr", {
      onpointermove: (event) =>
        event.pointerType === "mouse" && this.#hovered !== index && this.#hover(index),
      onfocus: () => this.#pick(index),
      onclick: () => this.#click(index),
      onkeydown: (event) => this.#key(event, index),
    });
  }

  /** Choosing a move shows more of it, which may shift the table, so a second click counts wherever it lands. @param {number} index */
  #click(index) {
    const move = this.#moves[index];
    this.#pick(index);
    /** @param {MouseEvent} event */
    const second = (event) => {
      if (event.detail !== 2 || !this.element.isConnected || this.element.closest("[inert]")) return;
      event.stopPropagation();
      event.preventDefault();
      this.#hooks.play(move);
    };
    addEventListener("click", second, { capture: true, once: true });
  }

  /** @param {KeyboardEvent} event @param {number} index */
  #key(event, index) {
    if (event.key === "Enter") this.#hooks.play(this.#moves[index]);
    else if (event.key === "ArrowDown") this.#body.rows[index + 1]?.focus();
    else if (event.key === "ArrowUp") this.#body.rows[index - 1]?.focus();
    else return;
    event.preventDefault();
  }

  /** @param {number} index */
  #pick(index) {
    const { move } = this.#moves[index];
    const isNew = move !== this.#chosen;
    this.choose(move);
    if (isNew) this.#hooks.choose?.();
  }

  /** @param {number | null} index */
  #hover(index) {
    this.#hovered = index;
    const chosen = this.#moves.findIndex((move) => move.move === this.#chosen);
    for (const [number, row] of [...this.#body.rows].entries()) {
      row.classList.toggle("chosen", number === chosen);
      row.tabIndex = number === Math.max(chosen, 0) ? 0 : -1;
    }
    this.#hooks.point(this.#moves[index ?? chosen] ?? null);
  }
}
