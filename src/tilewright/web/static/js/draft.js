// A rack, and the move being laid out from it. The server says whether it is legal and what it scores.

import { ask, newest, refusal } from "./api.js";
import { sameSquare } from "./board.js";
import { fill, h, iconButton, isTouch, sentence, signed } from "./dom.js";
import { drag, moved, placeAt } from "./drag.js";
import { notInList } from "./events.js";
import { kept, withNewest } from "./kept.js";
import { drawMove } from "./moves.js";
import { chooseBlank, drawTile, shuffled } from "./tiles.js";

export const DRAFT_HINT = isTouch
  ? "Drag tiles, or tap a square and then tiles."
  : "Click a square and type, or drag tiles. Enter plays them.";
const KEPT_RACKS = 60;

/**
 * @typedef {{tile: string, at?: Api["PlacedTile"] | null}} Slot `at` is where it lies, while it is on the board.
 *
 * @typedef {object} Hooks
 * @property {() => unknown} [begin] called as a tile is picked up
 * @property {() => unknown} [change]
 * @property {() => unknown} [submit]
 * @property {Child} [hint] shown while no tile is laid
 * @property {boolean} [coach] whether to tell of equity and of phonies
 * @property {string} [keep] a name under which each position's laid tiles outlive the page
 */

const racks = kept("racks", { entries: /** @type {[string, Slot[]][]} */ ([]) }, { lasting: true });

export class Draft {
  /** The server's answer for the tiles now on the board, once it has come. @type {Api["CheckedMove"] | null} */
  checked = null;
  verdict = h("p.verdict", { role: "status" });
  #rack = h("div.rack", { role: "group", "aria-label": "Rack" });
  element = h(
    "div.row.under-board",
    iconButton("shuffle", "Shuffle", () => this.shuffle()),
    this.#rack,
    iconButton("recall", "Recall tiles", () => this.recall()),
  );
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Slot | null} */
  #selected = null;
  /** The cursor that typing left on its last tile, for want of another square. @type {Cursor | null} */
  #atEdge = null;
  /** @type {Api["Position"] | undefined} */
  #shown;
  /** @type {AboutPosition} */
  #question = {};
  #board;
  #hooks;
  #signal;

  /** @param {import("./board.js").Board} board @param {AbortSignal} signal @param {Hooks} hooks */
  constructor(board, signal, hooks) {
    this.#board = board;
    this.#hooks = hooks;
    this.#signal = newest(signal);
  }

  get placements() {
    const placed = this.#slots.flatMap((slot) => slot.at ?? []);
    return placed.sort((one, other) => one.row - other.row || one.column - other.column);
  }

  /**
   * Go on in `position`, which `question` describes to the server. With `keepOrder` the tiles that are still
   * held keep their places: on the rack, and if they all are and the squares are free, on the board.
   * @param {Api["Position"]} position @param {AboutPosition} question
   */
  reset(position, question, keepOrder = false) {
    const isSameRack = keepOrder && `${position.rack}` === `${this.#shown?.rack}`;
    const fits = isSameRack && this.placements.every(({ row, column }) => !position.board[row][column]);
    const fresh = [...position.rack];
    const held = this.#slots.filter(({ tile, at }) => {
      const index = isSameRack || (keepOrder && !at) ? fresh.indexOf(tile) : -1;
      return index >= 0 && fresh.splice(index, 1);
    });
    this.#shown = position;
    this.#question = question;
    const slots = [...held, ...fresh.map((tile) => ({ tile, at: null }))];
    const earlier = !isSameRack && racks.value.entries.find(([key]) => key === this.#key)?.[1];
    this.#slots = (earlier || slots).map(({ tile, at }) => ({ tile, at: earlier || fits ? at : null }));
    this.#changed(keepOrder);
  }

  /** Take the tiles back. A cursor goes to where they began. */
  recall() {
    const [first] = this.placements;
    if (first && this.#board.state.cursor) this.#board.moveCursor(first);
    for (const slot of this.#slots) slot.at = null;
    this.#changed();
  }

  /** The laid tiles were played, so they are not to be laid again if their position comes back. */
  spend() {
    if (this.#hooks.keep)
      racks.set({ entries: withNewest(racks.value.entries, this.#key, null, KEPT_RACKS) });
  }

  shuffle() {
    this.#slots = shuffled(this.#slots);
    this.#keep();
    this.#draw();
  }

  /** Lay out a whole move, as for a hint. @param {Api["PlacedTile"][]} placements */
  lay(placements) {
    for (const slot of this.#slots) slot.at = null;
    for (const at of placements) {
      const isLetter = this.#position.rules.tiles.some((kind) => kind.tile === at.tile);
      const slot = this.#free(isLetter ? at.tile : "?");
      if (slot) slot.at = at;
    }
    this.#changed();
  }

  // What follows makes a draft a handler for the board.

  /** @param {Square} square */
  tap(square) {
    const slot = this.#slotOn(square);
    if (this.#selected && slot) slot.at = null;
    if (this.#selected) this.#put(this.#selected, square);
    else if (slot) this.#put(slot, null);
    else return false;
    return true;
  }

  /** A letter that is typed on a laid tile takes its place. @param {Api["TileKind"]} kind @param {boolean} asBlank */
  type(kind, asBlank) {
    const cursor = this.#board.needCursor();
    const old = cursor === this.#atEdge ? undefined : this.#slotOn(cursor);
    const square = old ? cursor : this.#nextEmpty(cursor);
    /** @param {string} tile */
    const find = (tile) => (old?.tile === tile ? old : this.#free(tile));
    const slot = square && ((!asBlank && find(kind.tile)) || find("?"));
    if (!slot) return;
    if (old) old.at = null;
    const letter = slot.tile === "?" ? kind.blank : kind.tile;
    this.#put(slot, square, kind.tile === "?" ? null : letter, true);
  }

  /** @param {boolean} backwards */
  erase(backwards) {
    /** @type {Cursor | null} */
    let square = this.#board.needCursor();
    if (backwards && !this.#slotOn(square)) {
      do square = this.#board.step(square, -1);
      while (square && this.#position.board[square.row][square.column]);
    }
    if (!square) return;
    this.#board.set({ cursor: square });
    const slot = this.#slotOn(square);
    if (slot) this.#put(slot, null);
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

  /** @param {Square} square */
  lift(square) {
    return this.#slotOn(square)?.at?.tile;
  }

  /** Two laid tiles change places. @param {Square} from @param {Square | undefined} to */
  drop(from, to) {
    const [slot, other] = [this.#slotOn(from), to && this.#slotOn(to)];
    if (!slot?.at || slot === other) return;
    if (other?.at) other.at = { ...from, tile: other.at.tile };
    this.#put(slot, to ?? null, slot.at.tile);
  }

  get #position() {
    if (!this.#shown) throw new Error("the draft has no position yet");
    return this.#shown;
  }

  /** Where no tile of the rack is known, any unseen one may be laid. */
  get #isOpen() {
    return !this.#position.rack.length;
  }

  get #key() {
    return `${this.#hooks.keep} ${this.#position.cgp}`;
  }

  /** @param {string} tile */
  #free(tile) {
    const { unseen, rules } = this.#position;
    if (this.#isOpen) {
      this.#slots = this.#slots.filter((slot) => slot.at);
      const isLeft = this.#slots.filter((slot) => slot.tile === tile).length < (unseen[tile] ?? 0);
      if (isLeft && this.#slots.length < rules.rack_size) this.#slots.push({ tile });
    }
    return this.#slots.find((slot) => !slot.at && slot.tile === tile);
  }

  /** @param {Square} square */
  #slotOn(square) {
    return this.#slots.find((slot) => sameSquare(slot.at, square));
  }

  /** @param {Square} square */
  #isTaken(square) {
    return this.#position.board[square.row][square.column] || this.#slotOn(square);
  }

  /** @param {Cursor} from */
  #nextEmpty(from) {
    /** @type {Cursor | null} */
    let square = from;
    while (square && this.#isTaken(square)) square = this.#board.step(square, 1);
    return square;
  }

  /**
   * Put a tile on a square, or back on the rack; a cursor then goes to the square that it leaves. A blank
   * with no `letter` asks for one.
   * @param {Slot} slot @param {Square | null} square @param {string | null} [letter]
   */
  #put(slot, square, letter = null, advance = false) {
    if (square && this.#isTaken(square)) return;
    if (square && slot.tile === "?" && !letter) {
      this.#changed();
      chooseBlank(this.#position.rules, (chosen) => {
        const blank = this.#slots.includes(slot) ? slot : this.#free("?");
        if (blank) this.#put(blank, square, chosen, advance);
        this.#board.focus();
      });
      return;
    }
    if (!square && slot.at && this.#board.state.cursor) this.#board.moveCursor(slot.at);
    slot.at = square && { row: square.row, column: square.column, tile: letter ?? slot.tile };
    if (square && advance) {
      const here = { ...this.#board.needCursor(), row: square.row, column: square.column };
      this.#atEdge = here;
      this.#board.set({ cursor: this.#nextEmpty(here) ?? here });
    }
    this.#changed();
  }

  /** @param {Slot} slot */
  #pick(slot) {
    this.#hooks.begin?.();
    const { cursor } = this.#board.state;
    const square = cursor && this.#nextEmpty(cursor);
    this.#board.focus();
    if (square) return this.#put(slot, square, null, true);
    this.#selected = this.#selected === slot ? null : slot;
    this.#draw();
  }

  /** @param {Slot} slot @param {number} x @param {number} y */
  #dropFromRack(slot, x, y) {
    const square = this.#board.squareAt(x, y);
    const index = placeAt(this.#rack, x, y);
    if (!this.#slots.includes(slot)) return;
    this.#board.focus();
    if (square) {
      this.#hooks.begin?.();
      const old = this.#slotOn(square);
      if (old) old.at = null;
      this.#put(slot, square);
    } else if (index >= 0) {
      this.#slots = moved(this.#slots, this.#slots.indexOf(slot), index);
      this.#keep();
      this.#draw();
    }
  }

  #draw() {
    const { rules } = this.#position;
    const places = Array.from({ length: rules.rack_size }, (_, index) => {
      const slot = this.#slots[index];
      if (!slot || slot.at || this.#isOpen) return h("span.slot");
      const ghost = () => drawTile(rules, slot.tile);
      const tile = drawTile(rules, slot.tile, {
        "aria-pressed": slot === this.#selected,
        onclick: () => this.#pick(slot),
        onpointerdown: (event) => drag(event, tile, ghost, (x, y) => this.#dropFromRack(slot, x, y)),
      });
      return /** @type {HTMLElement} */ (tile);
    });
    this.#rack.style.setProperty("--slots", `${rules.rack_size}`);
    fill(this.#rack, places);
  }

  #keep() {
    if (!this.#hooks.keep) return;
    const isAsDealt =
      !this.placements.length && `${this.#slots.map(({ tile }) => tile)}` === `${this.#position.rack}`;
    const slots = isAsDealt ? null : structuredClone(this.#slots);
    racks.set({ entries: withNewest(racks.value.entries, this.#key, slots, KEPT_RACKS) });
  }

  async #changed(isNew = true) {
    const signal = this.#signal();
    const move = this.placements;
    this.#selected = this.checked = null;
    if (isNew) this.#keep();
    this.#draw();
    this.#board.set({ draft: move, ...(move.length && { preview: [] }), badge: null });
    if (!move.length) this.#say(false, this.#hooks.hint);
    this.#hooks.change?.();
    if (!move.length) return;
    const request = ask("POST /check", { body: { ...this.#question, move }, signal });
    this.checked = (await request.catch(refusal((text) => this.#say(true, sentence(text))))) ?? null;
    if (this.checked) this.#judge(this.checked);
    this.#hooks.change?.();
  }

  /** Where a word can be challenged, a player is not told that it is a phony. @param {Api["CheckedMove"]} checked */
  #judge({ move, problem, phonies }) {
    if (!move) return this.#say(false, sentence(problem ?? ""));
    this.#board.set({ badge: move.score });
    const { coach } = this.#hooks;
    const { rules, lexicon, missing } = this.#position;
    if (phonies.length && (coach || rules.challenge === "void"))
      return this.#say(true, notInList(phonies, lexicon));
    const worth = coach && !missing && ` · leave ${move.leave || "none"} · equity ${signed(move.equity, 1)}`;
    this.#say(false, h("strong", drawMove(move.move)), ` for ${move.score}`, worth);
  }

  /** @param {boolean} isBad @param {Child[]} words */
  #say(isBad, ...words) {
    fill(this.verdict, words).classList.toggle("bad", isBad);
  }
}
