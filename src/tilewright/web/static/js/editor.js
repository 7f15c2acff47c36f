// Setting up a position: handlers that write on the board, and the keys that are tapped or dragged for it.

import { PREMIUMS } from "./board.js";
import { h, icon } from "./dom.js";
import { drag } from "./drag.js";
import { chooseBlank, describe, drawTile, drawUnseen } from "./tiles.js";

/** @typedef {import("./board.js").Board} Board */

/** Puts any tile on any square, and calls `change(tiles)` with the new board. */
export class TileEditor {
  #board;
  #change;
  #blankNext = false;
  /** The cursor, if typing put it where it is. @type {Cursor | null} */
  #advanced = null;

  /** @param {Board} board @param {(tiles: string[][]) => unknown} change */
  constructor(board, change) {
    this.#board = board;
    this.#change = change;
  }

  /** @param {Api["TileKind"]} kind @param {boolean} asBlank @returns {void} */
  type(kind, asBlank) {
    if (kind.tile === "?") {
      chooseBlank(this.#board.rules, (_, letter) => this.type(letter, true));
      return;
    }
    const cursor = this.#board.needCursor();
    this.#advanced = this.#board.step(cursor, 1);
    this.#board.set({ cursor: this.#advanced ?? cursor });
    this.#write([cursor, asBlank ? kind.blank : kind.tile]);
  }

  /** A tile that the cursor was put on goes; else the one before it, as after typing. @param {boolean} backwards */
  erase(backwards) {
    const cursor = this.#board.needCursor();
    const isChosen = cursor !== this.#advanced && this.lift(cursor);
    const square = backwards && !isChosen ? (this.#board.step(cursor, -1) ?? cursor) : cursor;
    this.#board.set({ cursor: square });
    this.#write([square, ""]);
  }

  /** @param {Square} square */
  lift({ row, column }) {
    return this.#board.state.tiles[row][column];
  }

  /** Two tiles change places. @param {Square} from @param {Square | undefined} to */
  drop(from, to) {
    if (to) this.#write([from, this.lift(to)], [to, this.lift(from)]);
    else this.#write([from, ""]);
  }

  /** @param {[Square, string][]} changes */
  #write(...changes) {
    const tiles = this.#board.state.tiles.map((row) => [...row]);
    for (const [{ row, column }, tile] of changes) tiles[row][column] = tile;
    this.#change(tiles);
  }

  /** Fill `element` with the unseen tiles as a keyboard for whichever handler the board has. @param {Element} element @param {Api["Position"]} position */
  drawKeys(element, position) {
    const board = this.#board;
    /** @param {string} label @param {Child} content @param {() => unknown} action @param {Attributes} [attributes] */
    const key = (label, content, action, attributes) =>
      h(
        "button.key",
        { type: "button", tabindex: -1, "aria-label": label, onclick: action, ...attributes },
        content,
      );
    /** @param {() => unknown} action */
    const keep = (action) => () => {
      board.focus();
      action();
    };
    drawUnseen(element, position, (kind, content) => {
      const label = `${describe(position.rules, kind.tile)}, ${position.unseen[kind.tile] ?? 0} unseen`;
      const ghost = () => drawTile(position.rules, kind.tile);
      /** @type {HTMLElement} */
      const made = key(
        label,
        content,
        keep(() => this.#tapKey(kind, element)),
        {
          "aria-pressed": kind.tile === "?" ? this.#blankNext : null,
          onpointerdown: (event) => drag(event, made, ghost, (x, y) => this.#dropKey(kind, x, y)),
        },
      );
      return made;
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

  /** The blank's key works like Shift: it makes the next letter a blank. @param {Api["TileKind"]} kind @param {Element} keys */
  #tapKey(kind, keys) {
    const asBlank = this.#blankNext;
    this.#blankNext = kind.tile === "?" && !asBlank;
    keys.querySelector("[aria-pressed]")?.setAttribute("aria-pressed", `${this.#blankNext}`);
    if (kind.tile !== "?") this.#board.handler.type?.(kind, asBlank);
  }

  /** @param {Api["TileKind"]} kind @param {number} x @param {number} y */
  #dropKey(kind, x, y) {
    const square = this.#board.squareAt(x, y);
    if (!square) return;
    this.#board.moveCursor(square);
    this.#board.focus();
    this.#board.handler.type?.(kind, false);
  }
}

/** Paints premium squares, and calls `change(layout)` with the new rows. */
export class PremiumEditor {
  #brush = "d";
  #board;
  #change;
  element = h("div.keys", { role: "group", "aria-label": "Premium to paint" });

  /** @param {Board} board @param {(layout: string[]) => unknown} change */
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

  /** @param {string} symbol */
  #choose(symbol) {
    this.#brush = symbol;
    for (const key of this.element.children) key.ariaPressed = `${key.getAttribute("value") === symbol}`;
  }

  /** Painting a square with what it already has makes it plain. @param {Square} square */
  tap({ row, column }) {
    const rows = this.#board.rules.layout.map((line) => [...line]);
    rows[row][column] = rows[row][column] === this.#brush ? "." : this.#brush;
    this.#change(rows.map((line) => line.join("")));
    return true;
  }

  enter() {
    this.tap(this.#board.needCursor());
  }
}
