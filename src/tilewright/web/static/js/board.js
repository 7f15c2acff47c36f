// The board widget. It knows no rules: it draws its state, keeps a cursor, and tells `handler` of input.

import { fill, h } from "./dom.js";
import { drag } from "./drag.js";
import { describe, drawTile, kindOf } from "./tiles.js";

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
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const columnName = (column) => String.fromCharCode(65 + column);

export const sameSquare = (one, other) => one?.row === other.row && one?.column === other.column;

export class Board {
  /**
   * `draft`, `preview` and `recent` are lists of {row, column, tile}; `badge` goes on the last new tile.
   * `invalid` lists the squares of invalid words, and `problems` those that make the position impossible.
   * `doubts` lists those that a picture left unclear.
   */
  state = {
    rules: null,
    tiles: [],
    draft: [],
    preview: [],
    recent: [],
    invalid: [],
    problems: [],
    doubts: [],
    badge: null,
    cursor: null,
  };
  /** Any of tap(square), aim(), type(kind, asBlank), erase(backwards), enter(), escape(), lift, drop. */
  handler = {};
  element = h("div.board-frame");
  #grid = h("div.board", { role: "grid", "aria-label": "Board", tabindex: 0 });
  #squares = [];
  #shape = "";
  #frame = 0;
  #bracketed = "";
  #lastCursor = null;

  constructor() {
    this.#grid.addEventListener("click", (event) => this.#click(event));
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
    this.#grid.addEventListener("focus", () => {
      if (this.#grid.matches(":focus-visible")) this.needCursor();
    });
  }

  /** Change the state. Squares that then look different are redrawn in the next frame. */
  set(changes) {
    Object.assign(this.state, changes);
    this.#lastCursor = this.state.cursor ?? this.#lastCursor;
    if (this.state.rules) this.#build();
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  focus() {
    this.#grid.focus({ preventScroll: true, focusVisible: false });
  }

  /** The cursor. If there is none, it comes back where it last was, or on the start square. */
  needCursor() {
    const [row, column] = this.state.rules.start;
    if (!this.state.cursor) this.set({ cursor: this.#lastCursor ?? { row, column, across: true } });
    return this.state.cursor;
  }

  turnCursor() {
    const cursor = this.needCursor();
    this.set({ cursor: { ...cursor, across: !cursor.across } });
  }

  /** The square `steps` on from `from` in its direction, or null past the edge. */
  step(from, steps) {
    const row = from.row + (from.across ? 0 : steps);
    const column = from.column + (from.across ? steps : 0);
    return this.state.rules.layout[row]?.[column] ? { ...from, row, column } : null;
  }

  squareAt(x, y) {
    return this.#squareOf(document.elementFromPoint(x, y));
  }

  #squareOf(element) {
    const found = this.#squares.find((square) => square.element.contains(element));
    return found && { row: found.row, column: found.column };
  }

  #build() {
    const { layout } = this.state.rules;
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
    const labels = (kind, names) =>
      h(
        "div.coordinates",
        { class: kind, "aria-hidden": true },
        names.map((name) => h("span", name)),
      );
    const columns = labels(
      "columns",
      rows[0].map(({ column }) => columnName(column)),
    );
    const sheet = h(
      "div.board-sheet",
      columns,
      labels(
        "rows",
        rows.map((_, row) => row + 1),
      ),
      this.#grid,
    );
    sheet.style.setProperty("--columns", width);
    fill(this.element, sheet);
  }

  #look(square) {
    const { rules, tiles, draft, preview, recent, invalid, problems, badge, cursor } = this.state;
    const among = (list) => list.find((other) => sameSquare(other, square));
    const laid = preview.length ? preview : draft;
    const tile = among(laid)?.tile ?? tiles[square.row]?.[square.column];
    const style = among(laid)
      ? [laid === draft ? "draft" : "preview"]
      : [among(invalid) ? "invalid" : among(recent) && "recent"];
    return {
      premium: rules.layout[square.row][square.column],
      start: rules.start[0] === square.row && rules.start[1] === square.column,
      problem: Boolean(among(problems)),
      doubt: Boolean(among(this.state.doubts)),
      tile,
      value: tile && kindOf(rules, tile)?.value,
      style: style[0] || "",
      badge: sameSquare(laid.at(-1), square) ? badge : null,
      cursor: sameSquare(cursor, square) && (cursor.across ? "across" : "down"),
    };
  }

  #render() {
    this.#frame = 0;
    const { rules, cursor } = this.state;
    if (!cursor) this.#grid.removeAttribute("aria-activedescendant");
    for (const square of this.#squares) {
      const look = this.#look(square);
      const signature = JSON.stringify(look);
      if (signature === square.signature) continue;
      square.signature = signature;
      const { element } = square;
      const [label, name] = PREMIUMS[look.premium];
      element.className = `square${look.start ? " start" : ""}${look.cursor ? ` cursor ${look.cursor}` : ""}`;
      element.classList.toggle("problem", look.problem);
      element.classList.toggle("doubted", look.doubt);
      element.dataset.premium = look.premium;
      element.dataset.label = look.start ? "★" : label;
      const content = look.tile ? describe(rules, look.tile) : name;
      element.ariaLabel = [
        element.id,
        content,
        look.style,
        look.problem && "problem",
        look.doubt && "in doubt",
      ]
        .filter(Boolean)
        .join(" ");
      fill(
        element,
        look.tile && drawTile(rules, look.tile, { class: look.style }),
        look.badge != null && h("span.badge", look.badge),
      );
      if (look.cursor) this.#grid.setAttribute("aria-activedescendant", element.id);
    }
  }

  #click(event) {
    const square = this.#squareOf(event.target);
    const { cursor } = this.state;
    if (!square || this.handler.tap?.(square)) return;
    if (sameSquare(cursor, square)) this.turnCursor();
    else this.set({ cursor: { ...square, across: cursor?.across ?? true } });
    this.handler.aim?.();
  }

  #press(event) {
    const source = event.target.closest(".tile");
    const from = source && this.#squareOf(source);
    const tile = from && this.handler.lift?.(from);
    if (!tile) return;
    const ghost = () => drawTile(this.state.rules, tile);
    drag(event, source, ghost, (x, y) => this.handler.drop(from, this.squareAt(x, y)));
  }

  #key(event) {
    const altGraph = event.getModifierState("AltGraph");
    if (event.metaKey || (event.ctrlKey && !altGraph)) return;
    const { key } = event;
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
    this.set({ cursor: null });
    this.handler.escape?.();
    this.#grid.blur();
  }

  /** An arrow across the cursor's direction turns it; one along it moves it. */
  #arrow(down, right) {
    const cursor = this.needCursor();
    if (cursor.across !== Boolean(right)) this.turnCursor();
    else this.set({ cursor: this.step(cursor, down + right) ?? cursor });
  }

  /** A tile of several characters is typed in brackets. */
  #letter(key, shifted) {
    const typed = this.#bracketed + key;
    this.#bracketed = typed.startsWith("[") && key !== "]" && typed.length < 6 ? typed : "";
    const { rules } = this.state;
    const kind = !this.#bracketed && (kindOf(rules, typed) ?? kindOf(rules, typed.toUpperCase()));
    if (!kind) return;
    this.needCursor();
    this.handler.type?.(kind, typed.length > 1 ? typed !== typed.toLowerCase() : shifted);
  }
}
