// A rack, and the move being laid out from it. The server says whether it is legal and what it scores.

import { ask, newest } from "./api.js";
import { sameSquare } from "./board.js";
import { fill, h, iconButton, isTouch, sentence, signed } from "./dom.js";
import { drag } from "./drag.js";
import { drawMove } from "./moves.js";
import { chooseBlank, drawTile } from "./tiles.js";

export const DRAFT_HINT = isTouch
  ? "Drag tiles, or tap a square and then tiles."
  : "Click a square and type, or drag tiles. Enter plays them.";

export class Draft {
  /** The server's answer for the tiles now on the board, once it has come. */
  checked = null;
  verdict = h("p.verdict", { role: "status" });
  #rack = h("div.rack", { role: "group", "aria-label": "Rack" });
  element = h(
    "div.row.under-board",
    iconButton("shuffle", "Shuffle", () => this.shuffle()),
    this.#rack,
    iconButton("recall", "Recall tiles", () => this.recall()),
  );
  /** Each is {tile, at}, where `at` is {row, column, tile} while it lies on the board. */
  #slots = [];
  #selected = null;
  #position;
  #question;
  #board;
  #hooks;
  #signal;

  /** `hooks`: begin() as a tile is picked up, change(), submit(), `hint` text, and `coach` to show equity. */
  constructor(board, signal, hooks) {
    this.#board = board;
    this.#hooks = hooks;
    this.#signal = newest(signal);
  }

  get placements() {
    const placed = this.#slots.filter((slot) => slot.at).map((slot) => slot.at);
    return placed.sort((one, other) => one.row - other.row || one.column - other.column);
  }

  /** Start again in `position`, which `question` describes to the server. */
  reset(position, question, keepOrder = false) {
    const fresh = [...position.rack];
    const kept = this.#slots.filter(({ tile, at }) => {
      const index = at || !keepOrder ? -1 : fresh.indexOf(tile);
      return index >= 0 && fresh.splice(index, 1);
    });
    this.#slots = [...kept, ...fresh.map((tile) => ({ tile }))];
    this.#position = position;
    this.#question = question;
    this.recall();
  }

  recall() {
    for (const slot of this.#slots) slot.at = null;
    this.#changed();
  }

  shuffle() {
    const keyed = this.#slots.map((slot) => [Math.random(), slot]);
    this.#slots = keyed.sort(([one], [other]) => one - other).map(([, slot]) => slot);
    this.#draw();
  }

  /** Lay out a whole move, as for a hint. */
  lay(placements) {
    for (const slot of this.#slots) slot.at = null;
    for (const at of placements) (this.#free(at.tile) ?? this.#free("?")).at = at;
    this.#changed();
  }

  // What follows makes a draft a handler for the board.

  tap(square) {
    const slot = this.#slotOn(square);
    if (slot) this.#put(slot, null);
    else if (this.#selected) this.#put(this.#selected, square);
    else return false;
    return true;
  }

  type(kind, asBlank) {
    const square = this.#nextEmpty(this.#board.needCursor());
    const slot = (!asBlank && this.#free(kind.tile)) || this.#free("?");
    if (!square || !slot) return;
    const letter = slot.tile === "?" ? kind.blank : kind.tile;
    this.#put(slot, square, kind.tile === "?" ? null : letter, true);
  }

  erase(backwards) {
    let square = this.#board.needCursor();
    if (backwards && !this.#slotOn(square)) {
      do square = this.#board.step(square, -1);
      while (square && this.#position.board[square.row][square.column]);
    }
    if (!square) return;
    this.#board.set({ cursor: square });
    if (this.#slotOn(square)) this.#put(this.#slotOn(square), null);
  }

  aim() {
    this.#hooks.change?.();
  }

  enter() {
    if (this.placements.length) this.#hooks.submit?.();
  }

  escape() {
    this.recall();
  }

  lift(square) {
    return this.#slotOn(square)?.at.tile;
  }

  drop(from, to) {
    const slot = this.#slotOn(from);
    if (slot) this.#put(slot, to, slot.at.tile);
  }

  #free(tile) {
    return this.#slots.find((slot) => !slot.at && slot.tile === tile);
  }

  #slotOn(square) {
    return this.#slots.find((slot) => sameSquare(slot.at, square));
  }

  #isTaken(square) {
    return this.#position.board[square.row][square.column] || this.#slotOn(square);
  }

  #nextEmpty(from) {
    let square = from;
    while (square && this.#isTaken(square)) square = this.#board.step(square, 1);
    return square;
  }

  /** Put a tile on a square, or back on the rack. A blank with no `letter` asks for one. */
  #put(slot, square, letter = null, advance = false) {
    if (square && this.#isTaken(square)) return;
    if (square && slot.tile === "?" && !letter) {
      chooseBlank(this.#position.rules, (chosen) => this.#put(slot, square, chosen, advance));
      return;
    }
    slot.at = square ? { row: square.row, column: square.column, tile: letter ?? slot.tile } : null;
    if (advance) this.#board.set({ cursor: this.#nextEmpty(square) ?? square });
    this.#changed();
  }

  #pick(slot) {
    this.#hooks.begin?.();
    const { cursor } = this.#board.state;
    const square = cursor && this.#nextEmpty(cursor);
    if (square) {
      this.#put(slot, square, null, true);
      this.#board.focus();
      return;
    }
    this.#selected = this.#selected === slot ? null : slot;
    this.#draw();
  }

  #dropFromRack(slot, x, y) {
    const square = this.#board.squareAt(x, y);
    const index = [...this.#rack.children].findIndex((child) =>
      child.contains(document.elementFromPoint(x, y)),
    );
    if (!this.#slots.includes(slot)) return;
    if (square) {
      this.#hooks.begin?.();
      this.#put(slot, square);
    } else if (index >= 0) {
      this.#slots = this.#slots.filter((other) => other !== slot).toSpliced(index, 0, slot);
      this.#draw();
    }
  }

  #draw() {
    const { rules } = this.#position;
    const places = Array.from({ length: rules.rack_size }, (_, index) => {
      const slot = this.#slots[index];
      if (!slot || slot.at) return h("span.slot");
      const ghost = () => drawTile(rules, slot.tile);
      return drawTile(rules, slot.tile, {
        "aria-pressed": slot === this.#selected,
        onclick: () => this.#pick(slot),
        onpointerdown: (event) =>
          drag(event, event.currentTarget, ghost, (x, y) => this.#dropFromRack(slot, x, y)),
      });
    });
    this.#rack.style.setProperty("--slots", rules.rack_size);
    fill(this.#rack, places);
  }

  async #changed() {
    const signal = this.#signal();
    const move = this.placements;
    this.#selected = this.checked = null;
    this.#draw();
    this.#board.set({ draft: move, ...(move.length && { preview: [] }), badge: null });
    if (!move.length) this.#say(false, this.#hooks.hint);
    this.#hooks.change?.();
    if (!move.length) return;
    this.checked = await ask("check", { body: { ...this.#question, move }, signal });
    this.#judge(this.checked);
    this.#hooks.change?.();
  }

  /** Where a word can be challenged, a player is not told that it is a phony. */
  #judge({ move, problem, phonies }) {
    if (!move) return this.#say(false, sentence(problem));
    this.#board.set({ badge: move.score });
    const { coach } = this.#hooks;
    if (phonies.length && (coach || this.#position.rules.challenge === "void")) {
      return this.#say(true, `Not in the word list: ${phonies.join(", ")}`);
    }
    const worth = coach && ` · leave ${move.leave || "none"} · equity ${signed(move.equity, 1)}`;
    this.#say(false, h("strong", drawMove(move.move)), ` for ${move.score}`, worth);
  }

  #say(isBad, ...words) {
    fill(this.verdict, words).classList.toggle("bad", isBad);
  }
}
