// The analysis board. The journal's notebook is what the user has done; `line` is what the server made of it.

import { action, ignoreSecondTap } from "../action.js";
import { aboutPosition } from "../address.js";
import { EnginePanel, MOST_OWN, paragraphs, typeMove } from "../analysis/engine.js";
import { PositionFields } from "../analysis/fields.js";
import { GameCard } from "../analysis/game.js";
import { fromAddress, fromGame } from "../analysis/importing.js";
import { journal } from "../analysis/journal.js";
import { LineCard, seatName } from "../analysis/line.js";
import {
  addressFor,
  amended,
  boardRows,
  lineQuestion,
  pathOf,
  placeOf,
  withLine,
  withSetup,
} from "../analysis/notebook.js";
import { ApiError, ask, hasStatus, newest, refusal } from "../api.js";
import { Board } from "../board.js";
import { button, fill, h, iconButton, isTouch, segments, toast } from "../dom.js";
import { stillInDoubt } from "../doubts.js";
import { DRAFT_HINT, Draft } from "../draft.js";
import { PremiumEditor, TileEditor } from "../editor.js";
import { notInList, points } from "../events.js";
import { kept } from "../kept.js";
import { PictureCard } from "../picture.js";
import { unseenSummary } from "../tiles.js";

/**
 * @typedef {import("../analysis/notebook.js").Notebook} Notebook
 * @typedef {import("../doubts.js").Setup} Setup
 * @typedef {keyof typeof MODES} Mode
 * @typedef {keyof typeof TABS} Tab
 */

const MODES = { edit: "Edit board", move: "Try a move", premiums: "Premiums" };
/** A phone shows one of these under the board. */
const TABS = { edit: "Edit", move: "Try", moves: "Moves", line: "Line", game: "Game" };
const HINTS = {
  edit: isTouch ? "" : "Click a square and type. Arrows turn; Shift makes a blank.",
  move: DRAFT_HINT,
  premiums: "Choose a premium, then the squares that have it.",
};

const view = kept("analyse view", { mode: /** @type {Mode} */ ("edit"), tab: /** @type {Tab} */ ("edit") });

export class Analysis {
  board = new Board();
  /** @type {PictureCard} */
  checks = new PictureCard(this.board, (changes) => this.settle(changes));
  fields = new PositionFields((changes) => this.edit(changes));
  editor = new TileEditor(this.board, (board) => this.edit({ board }));
  painter = new PremiumEditor(this.board, (layout) => this.edit({ layout }));
  sheet = new LineCard(
    (at) => this.goTo(at),
    (notebook) => this.commit(notebook),
  );
  keys = h("div.keys");
  unseen = h("p.muted.small");
  invalid = h("p.notice.bad.near");
  undo = iconButton("undo", "Undo", () => this.travel(-1));
  redo = iconButton("redo", "Redo", () => this.travel(1));
  modes = segments("What the board does", MODES, "edit", (mode) => this.setMode(mode));
  tabs = segments("Panel", TABS, "edit", (tab) => this.setTab(tab));
  playDraft = action(() => this.useDraft((move) => this.play([move])));
  compareDraft = button(
    "Compare",
    action(() => this.useDraft((move) => this.compare(move))),
  );
  draftTools = h(
    "div.row.even.draft-tools.near",
    { hidden: true },
    button("Play this move", this.playDraft, { class: "primary" }),
    this.compareDraft,
  );
  element = h("div.table.study.analyse");
  /** Set by `start`. */
  line = /** @type {Api["FollowedLine"]} */ (/** @type {unknown} */ (null));
  /** Why `line` is not the notebook's, if it could not be had. */
  trouble = "";
  /** Whether the board and the fields still show another position than the notebook's. */
  isBehind = true;
  asking = Promise.resolve();

  /** @param {Visit} visit */
  constructor(visit) {
    const { signal } = visit;
    this.visit = visit;
    this.signal = newest(signal);
    this.engine = new EnginePanel(this.board, signal, {
      play: (line) => this.play(line),
      compare: (move) => this.compare(move),
      drop: (move) => this.commit(amended(journal.now, { own: this.own.filter((each) => each !== move) })),
    });
    /** @type {GameCard} */
    this.game = new GameCard(this);
    /** @type {import("../draft.js").Hooks} */
    this.draftHooks = {
      coach: true,
      keep: "analyse",
      begin: () => view.value.mode === "move" || this.setMode("move"),
      submit: this.playDraft,
      change: () => this.showDraft(),
    };
    this.draft = new Draft(this.board, signal, this.draftHooks);
    this.fields.rack.addEventListener("change", () => this.setTab("moves"));
    this.board.element.addEventListener("click", () => this.setMode(view.value.mode));
    addEventListener("keydown", (event) => this.key(event), { signal });
  }

  layOut() {
    const plain = () => this.edit({ layout: this.board.rules.layout.map((row) => row.replace(/./g, ".")) });
    const premiums = h(
      "div.stack.premiums",
      this.painter.element,
      h(
        "div.row.even",
        button("All plain", plain),
        button("Standard", () => this.edit({ layout: null })),
      ),
    );
    const palette = h(
      "section.card.near.palette",
      { "aria-label": "Unseen tiles" },
      this.keys,
      this.unseen,
      premiums,
    );
    const start = h(
      "div.row.start",
      this.fields.rack,
      this.game.picture,
      this.undo,
      this.redo,
      this.sheet.back,
      this.sheet.forward,
    );
    this.tabs.classList.add("on-phone", "tabs");
    this.modes.classList.add("off-phone");
    return fill(
      this.element,
      h("h1.unseen", "Analyse"),
      h("div.centre.stack", this.board.element, this.tabs, this.draft.element, this.draft.verdict),
      h(
        "div.right.stack",
        h("div.card.first", start, this.modes),
        this.checks.element,
        this.draftTools,
        this.invalid,
        this.engine.element,
      ),
      h("div.left.stack", this.sheet.element, palette, this.game.element),
    );
  }

  get own() {
    return journal.now.nodes[journal.now.at].own ?? [];
  }

  /** The shown position as it was typed. @returns {Setup} */
  get setup() {
    const { nodes, at, layout, picture = null } = journal.now;
    const { board, racks = this.line.position.racks, scores = this.line.position.scores } = nodes[at];
    return {
      board: board ? boardRows(board) : this.line.position.board,
      racks,
      scores,
      layout,
      picture: at ? null : picture,
    };
  }

  /** Left and right step through the line, unless something else has a use for them. @param {KeyboardEvent} event */
  key(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    const isTaken =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!steps || isTaken || event.altKey || event.ctrlKey || event.metaKey || journal.now.nodes.length < 2)
      return;
    event.preventDefault();
    this.sheet.step(steps);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    const isNew = mode !== view.value.mode;
    view.set({ mode, tab: mode === "move" ? "move" : "edit" });
    this.engine.deselect();
    this.showView();
    if (!isNew) return;
    this.board.set({ cursor: null });
    this.draft.recall();
  }

  /** @param {Tab} tab */
  setTab(tab) {
    if (tab === "edit" || tab === "move") return this.setMode(tab);
    view.set({ tab });
    this.showView();
  }

  showView() {
    const { mode, tab } = view.value;
    Object.assign(this.element.dataset, { mode, tab });
    this.modes.choose(mode);
    this.tabs.choose(tab);
    this.draftHooks.hint = HINTS[mode];
    this.board.handler = this.isBehind
      ? {}
      : { edit: this.editor, move: this.draft, premiums: this.painter }[mode];
  }

  showDraft() {
    this.draftTools.hidden = !this.draft.checked?.move;
    if (this.draft.placements.length && !this.draft.checked) this.engine.deselect();
  }

  /** @param {(move: string) => unknown} use */
  async useDraft(use) {
    const [notebook, move] = [journal.now, this.draft.placements];
    const body = { ...aboutPosition(this.line.position), move };
    const checked = this.draft.checked ?? (await ask("POST /check", { body, signal: this.visit.signal }));
    if (!checked.move) return toast(checked.problem ?? "", "bad");
    if (journal.now !== notebook || this.isBehind) return;
    this.draft.recall();
    use(checked.move.move);
  }

  /** Where a rack is not known, the board is ready for the move that was made from it. @param {string[]} line */
  async play(line) {
    if (this.isBehind) return;
    ignoreSecondTap();
    await this.commit(withLine(journal.now, line));
    if (!this.line.position.rack.length && !this.line.position.ending) this.setMode("move");
    else this.setTab(line.length > 1 ? "line" : "moves");
  }

  /** @param {string} move */
  compare(move) {
    this.setTab("moves");
    return this.commit(
      amended(journal.now, { own: [...new Set([...this.own, move])].slice(-MOST_OWN) }),
      move,
    );
  }

  /** @param {number} at */
  goTo(at) {
    journal.replace({ ...journal.now, at });
    return this.turnTo();
  }

  /** @param {number} steps */
  travel(steps) {
    journal.go(steps);
    return this.turnTo();
  }

  /** @param {Notebook} notebook @param {string} [chosen] a move to point out */
  commit(notebook, chosen) {
    journal.add(notebook);
    return this.turnTo(chosen);
  }

  /** Another position altogether, from which Back returns. @param {Notebook} notebook */
  async open(notebook) {
    if (this.visit.signal.aborted) return;
    this.visit.advance(addressFor(notebook));
    await this.commit(notebook);
    this.setMode(notebook.picture || notebook.nodes.length > 1 ? "move" : view.value.mode);
    if (this.line.position.rack.length) this.setTab("moves");
  }

  /** A change by hand, which is on the screen already or is drawn at once. @param {Partial<Setup>} changes */
  edit(changes) {
    const [row, column] = this.board.rules.start;
    if (this.isBehind) return;
    if (changes.layout?.[row][column] === "#") return toast("The start square cannot be blocked", "bad");
    const { setup } = this;
    journal.add(
      withSetup(journal.now, { ...changes, picture: stillInDoubt(setup, this.board.rules, changes) }),
    );
    if (changes.board) this.board.set({ tiles: changes.board, invalid: [], problems: [], recent: [] });
    if (changes.layout) this.board.set({ rules: { ...this.board.rules, layout: changes.layout } });
    return this.refresh();
  }

  /** An answer about the picture. @param {Partial<Setup>} changes */
  settle(changes) {
    if (!Object.keys(changes).length) return this.checks.show(this.setup, this.board.rules);
    const done = this.commit(withSetup(journal.now, changes));
    this.checks.show(this.setup, this.board.rules);
    return done;
  }

  /** Show the notebook, which is not what the board and the fields hold. @param {string} [chosen] */
  turnTo(chosen) {
    this.isBehind = true;
    this.fields.lock();
    this.game.choices.show(journal.now);
    this.showView();
    return this.refresh(chosen);
  }

  /** @param {string} [chosen] */
  refresh(chosen) {
    this.asking = this.follow(journal.now, chosen);
    return this.asking;
  }

  /** Wait until the server has been heard on the latest notebook. */
  async settled() {
    for (let asking; asking !== this.asking; ) {
      asking = this.asking;
      await asking.catch(() => {});
    }
    this.visit.signal.throwIfAborted();
  }

  /** Racks that cannot be read must not keep the board from being drawn. @param {Notebook} notebook @param {string} [chosen] */
  async follow(notebook, chosen) {
    const signal = this.signal();
    const { nodes, at } = notebook;
    const whole = { ...notebook, at: this.sheet.aim(notebook) };
    /** @param {Notebook} asked */
    const question = (asked) =>
      ask("POST /line", { body: { ...lineQuestion(asked), at: nodes[at].depth }, signal });
    this.showNotebook();
    this.engine.forget();
    try {
      const line = await question(whole);
      this.trouble = "";
      this.show(line);
      if (line.at < nodes[at].depth)
        toast(`${nodes[pathOf(notebook)[line.at + 1]].move} cannot be played: ${line.problem}`, "bad");
      this.showMoves(chosen);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const isUnread = hasStatus(error, 422);
      const bare = nodes.map((node) => ({ ...node, racks: node.racks?.map(() => "") }));
      this.trouble = error.message;
      if (isUnread && this.isBehind)
        await question({ ...whole, nodes: bare }).then(
          (line) => this.show(line),
          refusal(() => {}),
        );
      if (!this.line) throw error;
      const again = !isUnread && button("Try again", () => this.refresh());
      this.engine.explain("alert", isUnread ? "Cannot read this" : "No answer", error.message, again);
    }
  }

  showNotebook() {
    const notebook = journal.now;
    this.undo.disabled = !journal.canGo(-1);
    this.redo.disabled = !journal.canGo(1);
    this.visit.remember(addressFor(notebook));
    this.game.show();
  }

  /** The user's, from the player on turn. */
  get place() {
    return placeOf(journal.now.you, this.line.at, this.line.start_scores.length);
  }

  /** A move that no longer fits stays in the tree, and the position before it is shown. @param {Api["FollowedLine"]} line */
  show(line) {
    const { position } = line;
    this.line = line;
    const reached = pathOf(journal.now)[line.at];
    if (reached !== journal.now.at) journal.replace({ ...journal.now, at: reached });
    this.sheet.aim(journal.now);
    const { setup } = this;
    if (this.isBehind) this.fields.show(setup.racks, setup.scores, this.place);
    this.isBehind = false;
    this.board.set({
      rules: position.rules,
      tiles: position.board,
      invalid: position.invalid_words.flatMap((word) => word.squares),
      problems: position.problems.flatMap((problem) => problem.squares),
      recent: line.rows.find((row) => row.step === line.at)?.placements ?? [],
      doubts: setup.picture?.doubts ?? [],
    });
    this.element.classList.toggle("no-rack", !position.rack.length);
    this.compareDraft.hidden = !position.rack.length;
    this.checks.show(setup, position.rules);
    this.sheet.show(journal.now, line);
    this.editor.drawKeys(this.keys, position);
    fill(this.unseen, unseenSummary(position));
    const words = position.invalid_words.map(({ word }) => word);
    fill(this.invalid, words.length > 0 && notInList(words, position.lexicon));
    this.showView();
    this.showNotebook();
    this.draft.reset(position, aboutPosition(position));
  }

  /** @param {string} [chosen] */
  showMoves(chosen) {
    const { position, at } = this.line;
    const { problems, ending_reason: reason, scores, warnings } = position;
    const question = aboutPosition(position);
    const [problem, ...others] = problems.map(({ message }) => message);
    if (problem) return this.engine.explain("alert", "Not a position yet", problem, paragraphs(others));
    if (reason) {
      const totals = scores.map(
        (score, place) => `${seatName(place, this.place, scores.length)} ${points(score)}`,
      );
      const result = [...totals.slice(this.place), ...totals.slice(0, this.place)].join(", ");
      return this.engine.explain("flag", "The game is over", reason, paragraphs([result, ...warnings]));
    }
    // A player with no tiles left may still have a last turn to pass.
    if (position.rack.length || (position.last_turns_left && !position.missing))
      return this.engine.show(
        { position, question, own: this.own, mover: this.place ? "Their turn" : "" },
        chosen,
      );
    const type = button("Type the move", () =>
      typeMove("The move that was made", "Play", question, (move) => this.play([move])),
    );
    if (at)
      this.engine.explain(
        "tiles",
        this.place ? "Their turn" : "Your turn",
        "Lay the move that was made on the board, or type the rack to see its moves.",
        type,
      );
    else
      this.engine.explain(
        "tiles",
        "Type a rack",
        "Its best moves appear here as you type. Use ? for a blank.",
      );
  }
}

/** An address with no position goes on with the last one. @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const { params, signal } = visit;
  const page = new Analysis(visit);
  const isNamed = params.cgp || params.rules || params.lexicon;
  if (params.game || (isNamed ? !journal.find(params) : journal.isEmpty)) {
    const read = params.game ? fromGame : fromAddress;
    journal.add(await read(params.game || isNamed ? params : page.game.choices.value, signal));
    const { nodes } = journal.now;
    // Tiles that are laid on a game's board are meant as a move, not as a correction.
    const mode = nodes.length > 1 ? "move" : "edit";
    view.set({ mode, tab: nodes[0].racks?.[0] || nodes.length > 1 ? "moves" : "edit" });
  }
  const table = page.layOut();
  await page.turnTo();
  fill(root, table);
  if (journal.now.picture?.doubts.length) page.checks.reveal();
}
