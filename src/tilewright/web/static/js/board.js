// The board widget. It knows no rules: it draws its state, keeps a cursor, and tells `handler` of input.

import { fill, h } from "./dom.js";
import { drag } from "./drag.js";
import { describe, drawTile, kindOf } from "./tiles.js";

/** @type {Record<string, [label: string, name: string]>} */
export const PREMIUMS = {
  ".": ["", "plain"],
  d: ["2L", "double letter"],
  t: ["3L", "triple letter"],
  D: ["2W", "double word"],
  T: ["3W", "triple word"],
  q: ["4L", "quadruple letter"],
  Q: ["4W", "quadruple word"],
  "#": ["", "blocked"],
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** A smaller share is not drawn on the heat map, and the larger is drawn at full strength. */
const HEAT = { least: 0.02, full: 0.4 };
/** @param {number} column */
const columnName = (column) => String.fromCharCode(65 + column);

/** @param {Square | null | undefined} one @param {Square} other */
export const sameSquare = (one, other) => one?.row === other.row && one?.column === other.column;

/**
 * @typedef {object} BoardState
 * @property {Api["Rules"] | null} rules
 * @property {string[][]} tiles
 * @property {Api["PlacedTile"][]} draft
 * @property {Api["PlacedTile"][]} preview shown in place of `draft`
 * @property {Square[]} recent
 * @property {Square[]} invalid those of invalid words
 * @property {Square[]} problems those that make the position impossible
 * @property {{row: number | null, column: number}[]} doubts those that a picture left unclear
 * @property {number[][] | null} heat a share from 0 to 1 for each square
 * @property {number | null} badge it goes on a free square beside the new tiles
 * @property {Cursor | null} cursor
 *
 * @typedef {object} Handler
 * @property {(square: Square) => boolean} [tap] true if that was all that the tap should do
 * @property {() => void} [aim] a tap has moved or turned the cursor
 * @property {(kind: Api["TileKind"], asBlank: boolean) => void} [type]
 * @property {(backwards: boolean) => void} [erase]
 * @property {() => void} [enter]
 * @property {() => void} [escape]
 * @property {(square: Square) => string | undefined} [lift] the tile there, if it may be dragged
 * @property {(from: Square, to: Square | undefined) => void} [drop]
 */

export class Board {
  /** @type {BoardState} */
  state = {
    rules: null,
    tiles: [],
    draft: [],
    preview: [],
    recent: [],
    invalid: [],
    problems: [],
    doubts: [],
    heat: null,
    badge: null,
    cursor: null,
  };
  /** @type {Handler} */
  handler = {};
  element = h("div.board-frame");
  #grid = h("div.board", { role: "grid", "aria-label": "Board", tabindex: 0 });
  /** @type {(Square & {element: HTMLElement, signature?: string})[]} */
  #squares = [];
  #shape = "";
  #frame = 0;
  #bracketed = "";
  /** @type {Cursor | null} */
  #lastCursor = null;
  #isGivenFocus = false;

  constructor() {
    this.#grid.addEventListener("click", (event) => this.#click(event));
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
    this.#grid.addEventListener("focus", () => {
      if (!this.#isGivenFocus && this.#grid.matches(":focus-visible")) this.needCursor();
    });
  }

  /** Those of the position that is shown. */
  get rules() {
    if (!this.state.rules) throw new Error("the board shows no position yet");
    return this.state.rules;
  }

  /** Change the state. Squares that then look different are redrawn in the next frame. @param {Partial<BoardState>} changes */
  set(changes) {
    Object.assign(this.state, changes);
    this.#lastCursor = this.state.cursor ?? this.#lastCursor;
    if (!this.state.rules) return;
    this.#build();
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  /** Have the keys, with no cursor that was not asked for. */
  focus() {
    this.#isGivenFocus = true;
    this.#grid.focus({ preventScroll: true });
    this.#isGivenFocus = false;
  }

  /** The cursor. If there is none, it comes back where it last was, or on the start square. */
  needCursor() {
    const [row, column] = this.rules.start;
    const cursor = this.state.cursor ?? this.#lastCursor ?? { row, column, across: true };
    this.set({ cursor });
    return cursor;
  }

  turnCursor() {
    const cursor = this.needCursor();
    this.set({ cursor: { ...cursor, across: !cursor.across } });
  }

  /** Put the cursor on a square, in the direction that it has. @param {Square} square */
  moveCursor({ row, column }) {
    this.set({ cursor: { row, column, across: this.state.cursor?.across ?? true } });
  }

  /** The square `steps` on from `from` in its direction, or null past the edge. @param {Cursor} from @param {number} steps */
  step(from, steps) {
    const row = from.row + (from.across ? 0 : steps);
    const column = from.column + (from.across ? steps : 0);
    return this.rules.layout[row]?.[column] ? { ...from, row, column } : null;
  }

  /** @param {number} x @param {number} y */
  squareAt(x, y) {
    return this.#squareOf(document.elementFromPoint(x, y));
  }

  /** @param {EventTarget | null} target */
  #squareOf(target) {
    const found = target instanceof Node && this.#squares.find((square) => square.element.contains(target));
    return found ? { row: found.row, column: found.column } : undefined;
  }

  #build() {
    const { layout } = this.rules;
    const [height, width] = [layout.length, layout[0].length];
    if (this.#shape === `${height} ${width}`) return;
    this.#shape = `${height} ${width}`;
    this.state.cursor = this.#lastCursor = null;
    const rows = layout.map((line, row) =>
      [...line].map((_, column) => {
        const element = h("div.square", { role: "gridcell", id: `${columnName(column)}${row + 1}` });
        return { row, column, element };
      }),
    );
    this.#squares = rows.flat();
    const lines = rows.map((row) => row.map((square) => square.element));
    fill(
      this.#grid,
      lines.map((line) => h("div", { role: "row" }, line)),
    );
    /** @param {string} kind @param {Child[]} names */
    const labels = (kind, names) =>
      h(
        "div.coordinates",
        { class: kind, "aria-hidden": true },
        names.map((name) => h("span", name)),
      );
    const letters = rows[0].map(({ column }) => columnName(column));
    const numbers = rows.map((_, row) => row + 1);
    const sheet = h("div.board-sheet", labels("columns", letters), labels("rows", numbers), this.#grid);
    sheet.style.setProperty("--columns", `${width}`);
    fill(this.element, sheet);
  }

  /** The tiles of the move that is shown. */
  get #laid() {
    return this.state.preview.length ? this.state.preview : this.state.draft;
  }

  /** The empty square nearest to the last new tile; if it can be, one with no other mark. */
  #badgeSquare() {
    const { tiles, heat, cursor } = this.state;
    const last = this.#laid.at(-1);
    if (!last) return null;
    /** @param {Square} square */
    const cost = ({ row, column }) => {
      const isMarked = sameSquare(cursor, { row, column }) || (heat?.[row]?.[column] ?? 0) >= HEAT.least;
      return Math.hypot(row - last.row, column - last.column) + (isMarked ? 1 : 0);
    };
    const free = this.#squares.filter(
      (square) =>
        !(tiles[square.row]?.[square.column] || this.#laid.some((tile) => sameSquare(tile, square))),
    );
    return free.reverse().sort((one, other) => cost(one) - cost(other))[0] ?? last;
  }

  /** @param {Square} square @param {Square | null} badged */
  #look(square, badged) {
    const { tiles, draft, recent, invalid, problems, doubts, heat, badge, cursor } = this.state;
    const { rules } = this;
    const { row, column } = square;
    /** @param {{row: number | null, column: number}} other */
    const isHere = (other) => other.row === row && other.column === column;
    const laid = this.#laid;
    const placed = laid.find(isHere);
    const tile = placed?.tile ?? tiles[row]?.[column];
    const old = invalid.some(isHere) ? "invalid" : recent.some(isHere) ? "recent" : "";
    const share = tile ? 0 : (heat?.[row]?.[column] ?? 0);
    return {
      premium: rules.layout[row][column],
      start: rules.start[0] === row && rules.start[1] === column,
      problem: problems.some(isHere),
      doubt: doubts.some(isHere),
      tile,
      value: tile && kindOf(rules, tile)?.value,
      style: placed ? (laid === draft ? "draft" : "preview") : old,
      heat: share >= HEAT.least ? Math.round(100 * share) : 0,
      badge: sameSquare(badged, square) ? badge : null,
      cursor: sameSquare(cursor, square) && (cursor?.across ? "across" : "down"),
    };
  }

  #render() {
    this.#frame = 0;
    const { rules } = this;
    if (!this.state.cursor) this.#grid.removeAttribute("aria-activedescendant");
    const badged = this.#badgeSquare();
    for (const square of this.#squares) {
      const look = this.#look(square, badged);
      const signature = JSON.stringify(look);
      if (signature === square.signature) continue;
      square.signature = signature;
      const { element } = square;
      const [label, name] = PREMIUMS[look.premium];
      element.className = `square${look.start ? " start" : ""}${look.cursor ? ` cursor ${look.cursor}` : ""}`;
      element.classList.toggle("problem", look.problem);
      element.classList.toggle("doubted", look.doubt);
      element.dataset.premium = look.premium;
      element.dataset.label = label;
      element.ariaLabel = [
        element.id,
        look.tile ? describe(rules, look.tile) : name,
        look.style,
        look.problem && "problem",
        look.doubt && "in doubt",
        look.heat && `${look.heat}% of replies`,
      ]
        .filter(Boolean)
        .join(" ");
      const heat = look.heat > 0 && h("span.heat", { "data-share": look.heat });
      if (heat) heat.style.setProperty("--heat", `${Math.min(1, look.heat / 100 / HEAT.full)}`);
      fill(
        element,
        look.tile && drawTile(rules, look.tile, { class: look.style }),
        heat,
        look.badge != null && h("span.badge", look.badge),
      );
      if (look.cursor) this.#grid.setAttribute("aria-activedescendant", element.id);
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const square = this.#squareOf(event.target);
    if (!square || this.handler.tap?.(square)) return;
    if (sameSquare(this.state.cursor, square)) this.turnCursor();
    else this.moveCursor(square);
    this.handler.aim?.();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const source = event.target instanceof Element && event.target.closest(".tile");
    const from = this.#squareOf(event.target);
    const tile = from && this.handler.lift?.(from);
    if (!tile || !(source instanceof HTMLElement)) return;
    drag(
      event,
      source,
      () => drawTile(this.rules, tile),
      (x, y) => {
        this.handler.drop?.(from, this.squareAt(x, y));
        this.focus();
      },
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const altGraph = event.getModifierState("AltGraph");
    const { key } = event;
    if (event.metaKey || (event.ctrlKey && !altGraph) || (event.altKey && key in ARROWS)) return;
    if (key in ARROWS) this.#arrow(...ARROWS[key]);
    else if (key === " ") this.turnCursor();
    else if (key === "Backspace" || key === "Delete") this.handler.erase?.(key === "Backspace");
    else if (key === "Enter") this.handler.enter?.();
    else if (key === "Escape") this.#escape();
    else if (key.length === 1) this.#letter(key, event.shiftKey);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #escape() {
    this.handler.escape?.();
    this.set({ cursor: null });
    this.handler.aim?.();
    this.#grid.blur();
  }

  /** An arrow across the cursor's direction turns it; one along it moves it. @param {number} down @param {number} right */
  #arrow(down, right) {
    const cursor = this.needCursor();
    if (cursor.across !== Boolean(right)) this.turnCursor();
    else this.set({ cursor: this.step(cursor, down + right) ?? { ...cursor } });
  }

  /** A tile of several characters is typed in brackets. @param {string} key @param {boolean} shifted */
  #letter(key, shifted) {
    const typed = this.#bracketed + key;
    this.#bracketed = typed.startsWith("[") && key !== "]" && typed.length < 6 ? typed : "";
    const { rules } = this;
    const kind = !this.#bracketed && (kindOf(rules, typed) ?? kindOf(rules, typed.toUpperCase()));
    if (!kind) return;
    this.needCursor();
    this.handler.type?.(kind, typed.length > 1 ? typed !== typed.toLowerCase() : shifted);
  }
}
