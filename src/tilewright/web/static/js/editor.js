// @ts-nocheck
// Setting up a position: handlers that write on the board, and the keys that are tapped or dragged for it.

import { PREMIUMS } from "./board.js";
import { h, icon } from "./dom.js";
import { drag } from "./drag.js";
import { chooseBlank, describe, drawTile, drawUnseen, kindOf } from "./tiles.js";

/** A CGP line. `tail` is what follows the scores. */
export function toCgp({ board, racks, scores, tail }) {
  const row = (tiles) =>
    tiles
      .map((tile) => tile || " ")
      .join("")
      .replace(/ +/g, (gap) => gap.length);
  return `${board.map(row).join("/")} ${racks.join("/")} ${scores.join("/")} ${tail}`;
}

/** Puts any tile on any square, and calls `change(tiles)` with the new board. */
export class TileEditor {
  #board;
  #change;
  #blankNext = false;

  constructor(board, change) {
    this.#board = board;
    this.#change = change;
  }

  /** Typing through a word leaves its blanks as they are. */
  type(kind, asBlank) {
    const { rules } = this.#board.state;
    if (kind.tile === "?") return chooseBlank(rules, (tile) => this.type(kindOf(rules, tile), true));
    const cursor = this.#board.needCursor();
    const old = this.lift(cursor);
    this.#board.set({ cursor: this.#board.step(cursor, 1) ?? cursor });
    this.#write([cursor, asBlank || old === kind.blank ? kind.blank : kind.tile]);
  }

  erase(backwards) {
    const cursor = this.#board.needCursor();
    const atEdge = !this.#board.step(cursor, 1) && this.lift(cursor);
    const square = backwards && !atEdge ? (this.#board.step(cursor, -1) ?? cursor) : cursor;
    this.#board.set({ cursor: square });
    this.#write([square, ""]);
  }

  lift({ row, column }) {
    return this.#board.state.tiles[row][column];
  }

  drop(from, to) {
    this.#write([from, to ? this.lift(to) : ""], ...(to ? [[to, this.lift(from)]] : []));
  }

  #write(...changes) {
    const tiles = this.#board.state.tiles.map((row) => [...row]);
    for (const [{ row, column }, tile] of changes) tiles[row][column] = tile;
    this.#change(tiles);
  }

  /** Fill `element` with the unseen tiles as a keyboard for whichever handler the board has. */
  drawKeys(element, position) {
    const board = this.#board;
    const key = (label, content, action, attributes) =>
      h(
        "button.key",
        { type: "button", tabindex: -1, "aria-label": label, onclick: action, ...attributes },
        content,
      );
    const keep = (action) => (event) => {
      action(event);
      board.focus();
    };
    drawUnseen(element, position, (kind, content) => {
      const label = `${describe(position.rules, kind.tile)}, ${position.unseen[kind.tile] ?? 0} unseen`;
      const ghost = () => drawTile(position.rules, kind.tile);
      return key(
        label,
        content,
        keep(() => this.#tapKey(kind, element)),
        {
          "aria-pressed": kind.tile === "?" ? this.#blankNext : null,
          onpointerdown: (event) =>
            drag(event, event.currentTarget, ghost, (x, y) => this.#dropKey(kind, x, y)),
        },
      );
    });
    element.append(
      key(
        "Change direction",
        icon("turn"),
        keep(() => board.turnCursor()),
      ),
      key(
        "Erase",
        icon("erase"),
        keep(() => board.handler.erase?.(true)),
      ),
    );
  }

  /** The blank's key works like Shift: it makes the next letter a blank. */
  #tapKey(kind, keys) {
    const asBlank = this.#blankNext;
    this.#blankNext = kind.tile === "?" && !asBlank;
    keys.querySelector("[aria-pressed]").ariaPressed = this.#blankNext;
    if (kind.tile !== "?") this.#board.handler.type?.(kind, asBlank);
  }

  #dropKey(kind, x, y) {
    const square = this.#board.squareAt(x, y);
    if (!square) return;
    this.#board.set({ cursor: { across: true, ...this.#board.state.cursor, ...square } });
    this.#board.handler.type?.(kind, false);
  }
}

/** Paints premium squares, and calls `change(layout)` with the new rows. */
export class PremiumEditor {
  #brush = "d";
  #board;
  #change;
  element = h("div.keys", { role: "group", "aria-label": "Premium to paint" });

  constructor(board, change) {
    this.#board = board;
    this.#change = change;
    for (const [symbol, [label, name]] of Object.entries(PREMIUMS)) {
      const attributes = { type: "button", value: symbol, title: name, "aria-label": name };
      const onclick = () => this.#choose(symbol);
      this.element.append(h("button.key", { ...attributes, onclick }, label || symbol.replace(".", "·")));
    }
    this.#choose(this.#brush);
  }

  #choose(symbol) {
    this.#brush = symbol;
    for (const key of this.element.children) key.ariaPressed = key.value === symbol;
  }

  /** Painting a square with what it already has makes it plain. */
  tap({ row, column }) {
    const rows = this.#board.state.rules.layout.map((line) => [...line]);
    rows[row][column] = rows[row][column] === this.#brush ? "." : this.#brush;
    this.#change(rows.map((line) => line.join("")));
    return true;
  }

  enter() {
    this.tap(this.#board.needCursor());
  }
}
