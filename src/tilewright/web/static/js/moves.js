// Showing moves: their names, their sums, and tables of them that preview on the board.

import { fill, h } from "./dom.js";

/** Letters with played blanks picked out. */
export const drawLetters = (text) =>
  text.split(/(\p{Ll}+)/u).map((run, index) => (index % 2 ? h("span.as-blank", run) : run));

/** `8G (HAND)Y`, with the square and the old tiles in a lighter hand. */
export function drawMove(text) {
  const [, at, word] = text.match(/^(\d+[A-Z]|[A-Z]\d+) (.*)$/) ?? [];
  if (!at) return h("span.move", text);
  const runs = word
    .split(/(\(.*?\))/)
    .map((run, index) => (index % 2 ? h("span.old", run) : drawLetters(run)));
  return h("span.move", h("span.at", at), " ", runs);
}

/** Each word of a move with the sum that gives its score. */
export function drawSums(move) {
  const sums = move.breakdown.map(({ word, points, multiplier, score }) => {
    const sum = multiplier > 1 ? `(${points.join("+")})×${multiplier}` : points.join("+");
    return h("span", h("b", word), ` ${sum} = ${score}`);
  });
  return h("div.sums", sums, move.bonus > 0 && h("span", h("b", "Bingo"), ` ${move.bonus}`));
}

export const preview = (board, move) =>
  board.set({ preview: move?.placements ?? [], badge: move?.kind === "play" ? move.score : null });

/**
 * A table of moves. Pointing at a row, or reaching it with the arrows, calls `point(move)`; leaving calls
 * it with the chosen move. A click chooses a row, and a double click or Enter calls `play(move)`.
 */
export class MoveTable {
  #head = h("tr");
  #body = h("tbody");
  element = h("table.moves", h("thead", this.#head), this.#body);
  #moves = [];
  #chosen = null;
  #hovered = null;
  #point;
  #play;

  constructor({ point, play }) {
    this.#point = point;
    this.#play = play;
    this.#body.addEventListener("pointerleave", () => this.#hover(null));
  }

  /** `headers` are th elements, and `cells(move)` gives a row's td elements. Rows are kept where they can be. */
  show(moves, headers, cells) {
    this.#moves = moves;
    fill(this.#head, headers);
    const { rows } = this.#body;
    while (rows.length > moves.length) this.#body.deleteRow(-1);
    while (rows.length < moves.length) this.#body.append(this.#row(rows.length));
    for (const [index, move] of moves.entries()) fill(rows[index], cells(move));
    this.#hover(this.#hovered);
  }

  forget() {
    this.#chosen = this.#hovered = null;
    this.#hover(null);
  }

  #row(index) {
    return h("tr", {
      onpointermove: (event) =>
        event.pointerType === "mouse" && this.#hovered !== index && this.#hover(index),
      onfocus: () => this.#choose(index),
      onclick: () => this.#choose(index),
      ondblclick: () => this.#play(this.#moves[index]),
      onkeydown: (event) => this.#key(event, index),
    });
  }

  #key(event, index) {
    if (event.key === "Enter") this.#play(this.#moves[index]);
    else if (event.key === "ArrowDown") this.#body.rows[index + 1]?.focus();
    else if (event.key === "ArrowUp") this.#body.rows[index - 1]?.focus();
    else return;
    event.preventDefault();
  }

  #choose(index) {
    this.#chosen = this.#moves[index].move;
    this.#hover(null);
  }

  #hover(index) {
    this.#hovered = index;
    const chosen = this.#moves.findIndex((move) => move.move === this.#chosen);
    for (const [number, row] of [...this.#body.rows].entries()) {
      row.classList.toggle("chosen", number === chosen);
      row.tabIndex = number === Math.max(chosen, 0) ? 0 : -1;
    }
    this.#point(this.#moves[index ?? chosen] ?? null);
  }
}
