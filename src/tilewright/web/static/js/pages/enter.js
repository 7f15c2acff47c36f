// Entering a game on the board, and amending one. The page keeps a list of turns, and the server plays it out.

import { action } from "../action.js";
import { aboutPosition, link } from "../address.js";
import { ApiError, ask, hasStatus, perform, refusal } from "../api.js";
import { Board } from "../board.js";
import {
  button,
  confirmed,
  download,
  field,
  fill,
  h,
  icon,
  iconButton,
  isTouch,
  lettersInput,
  sentence,
  toast,
} from "../dom.js";
import { Draft } from "../draft.js";
import { askDetails, askExchange, askSetting, askTimePenalties } from "../entry-dialogs.js";
import { CHALLENGE_RULES, gameFileName, notInList } from "../events.js";
import { kept } from "../kept.js";
import { drawMove } from "../moves.js";
import { keepWarnings } from "../opener.js";
import { drawPlayers } from "../players.js";
import { stopReview } from "../reviewing.js";
import { centreChosen, drawRecord } from "../sheet.js";
import { describe, drawUnseen } from "../tiles.js";

/** @typedef {Api["EnteredGame"]} Entered @typedef {Api["EnteredTurn"]} Turn */

/** @type {Turn} */
const PASS = { move: "pass", rack: "", score: null, challenge: null, points: null, note: "", seat: null };
const HINT = `${isTouch ? "Tap a square, then the letters." : "Click a square and type; Shift makes a blank."} Phonies are allowed.`;

/** What is not yet saved, of a new game or of one that is being amended. @param {number | null} game */
const unsaved = (game) =>
  kept(
    `entry ${game ?? "new"}`,
    { entered: /** @type {Entered | null} */ (null), rack: "" },
    { lasting: true },
  );

/** The rules and the word list of the last new game that was saved, as a tournament's games share them. */
const usual = kept(
  "entry setting",
  { setting: /** @type {Pick<Entered, "rules" | "lexicon" | "knows_list" | "challenge"> | null} */ (null) },
  { lasting: true },
);

/** The play of a turn that is being amended makes way for one that is begun somewhere else. */
class Replacement extends Draft {
  #laid = "";

  /** @param {Api["PlacedTile"][]} placements */
  offer(placements) {
    this.lay(placements);
    this.#laid = JSON.stringify(this.placements);
  }

  /** @override @param {Square} square */
  tap(square) {
    const isNear = this.placements.some(
      ({ row, column }) => Math.abs(row - square.row) + Math.abs(column - square.column) < 2,
    );
    if (super.tap(square)) return true;
    if (!isNear && this.placements.length && JSON.stringify(this.placements) === this.#laid) this.recall();
    return false;
  }
}

class Enter {
  /** The turn in hand, from 0; after the last, a new one. */
  at = 0;
  /** @type {{entered: Entered, at: number}[]} */
  history = [];
  /** Changes are made one after another, each to the result of the last. @type {Promise<unknown>} */
  queue = Promise.resolve();
  board = new Board();
  scores = h("section.card.scoreboard.first", { "aria-label": "Scores" });
  heading = h("h2.name");
  problem = h("p.notice.bad", { role: "alert" });
  rack = lettersInput({ placeholder: "If it is known", maxlength: 60, onchange: () => this.takeRack() });
  keys = h("div.keys", { role: "group", "aria-label": "Unseen tiles" });
  challenges = h("div.stack");
  rows = h("tbody");
  list = h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h("table.moves.turns", this.rows),
  );
  about = h("p.small.about");
  warnings = h("div.stack");
  play = this.control("Play", () => this.submit(), { class: "primary" });
  others = [
    button("Exchange", () => askExchange((move) => this.put(move))),
    this.control("Pass", () => this.put("pass")),
  ];
  amending = h(
    "div.actions",
    button("Score, note", () => this.details()),
    this.control("Insert before", () => this.edit((turns, at) => turns.toSpliced(at, 0, PASS))),
    this.control("Delete", () => this.edit((turns, at) => turns.toSpliced(at, 1))),
  );
  undo = iconButton("undo", "Undo", () => this.attempt(() => this.back()));

  /** @param {Api["Entry"]} entry @param {Visit} visit */
  constructor(entry, visit) {
    this.entry = entry;
    this.visit = visit;
    this.state = unsaved(entry.entered.game);
    const hooks = {
      hint: HINT,
      change: () => this.drawPlay(),
      submit: () => this.play.click(),
      keep: "enter",
    };
    this.draft = new Replacement(this.board, visit.signal, hooks);
    this.board.handler = this.draft;
    this.rack.addEventListener("input", () => this.isNew && this.state.set({ rack: this.rack.value }));
    this.rack.addEventListener("keydown", ({ key }) => key === "Enter" && this.board.focus());
  }

  get entered() {
    return this.entry.entered;
  }

  get isNew() {
    return this.at === this.entered.turns.length;
  }

  get position() {
    return { ...this.entry.record.final, ...this.entry.boards[this.at] };
  }

  /** A button whose refusal is shown under the turn. @param {string} label @param {() => unknown} work @param {Attributes} [attributes] */
  control(label, work, attributes = {}) {
    return button(
      label,
      action(() => this.attempt(work)),
      attributes,
    );
  }

  /** @param {() => unknown} work */
  async attempt(work) {
    fill(this.problem);
    await (async () => work())().catch(refusal((text) => fill(this.problem, sentence(text))));
  }

  layOut() {
    const { options } = this.visit;
    const isAmending = this.entered.game != null;
    /** @param {Partial<Entered>} changes */
    const set = (changes) => this.change(() => changes);
    const save = () => download(gameFileName(this.entered.players), this.entry.record.gcg);
    const tools = h(
      "div.actions.pairs",
      this.control("Save and review", () => this.save(), { class: "primary wide" }),
      button("Players and rules", () => askSetting(this.entered, options, set), { class: "wide" }),
      button("Time penalties", () => askTimePenalties(this.entered, set)),
      button("Download", save, { title: "Download the GCG of the turns that fit" }),
      this.control(isAmending ? "Discard the changes" : "Start afresh", () => this.discard(), {
        class: "wide",
      }),
    );
    const steps = [
      iconButton("back", "Previous turn", () => this.go(this.at - 1)),
      iconButton("next", "Next turn", () => this.go(this.at + 1)),
      iconButton("last", "After the last turn", () => this.go(Infinity)),
    ];
    const turn = h(
      "section.card.near",
      { "aria-label": "This turn" },
      h("div.row.spread", this.heading, h("span.row.tight", steps, this.undo)),
      this.keys,
      h("div.actions", this.play, this.others),
      field("Rack", this.rack),
      this.challenges,
      this.amending,
      this.problem,
    );
    return h(
      "div.table.enter",
      h("h1.unseen", isAmending ? "Amend a game" : "Enter a game"),
      h("div.centre.stack", this.board.element, this.draft.verdict),
      h("div.right.stack", turn, h("section.card.flush.grow", { "aria-label": "Turns" }, this.list)),
      h(
        "div.left.stack",
        this.scores,
        h("section.card", { "aria-label": "The game" }, this.about, tools),
        this.warnings,
      ),
    );
  }

  /**
   * Have the server play out the game with some changes, and take it up. A change that `mustFit` is refused if the
   * turn in hand then cannot be played; later turns that no longer fit are kept.
   * @param {(entered: Entered) => Partial<Entered>} changes @param {{mustFit?: boolean, next?: number}} [how]
   */
  change(changes, { mustFit = false, next } = {}) {
    const { at } = this;
    const done = this.queue.then(async () => {
      const entry = await ask("POST /entry", { body: { ...this.entered, ...changes(this.entered) } });
      if (mustFit && entry.misfit && entry.record.turns.length <= at) throw new ApiError(entry.misfit, 422);
      // The list of warnings may be out of sight, and a slip in a rack is best mended at once.
      const old = this.entry.warnings;
      const doubt = entry.warnings.find((text) => text.startsWith(`turn ${at + 1}:`) && !old.includes(text));
      if (mustFit && doubt) toast(doubt, "warn");
      this.history.push({ entered: this.entered, at });
      this.take(entry, next ?? (this.isNew ? Infinity : this.at));
    });
    this.queue = done.catch(() => {});
    return done;
  }

  /** @param {(turns: Turn[], at: number) => Turn[]} changed @param {{mustFit?: boolean, next?: number}} [how] */
  edit(changed, how) {
    const { at } = this;
    return this.change(({ turns }) => ({ turns: changed(turns, at) }), how);
  }

  /** @param {Api["Entry"]} entry @param {number} at */
  take(entry, at) {
    this.entry = entry;
    this.state.set({ entered: entry.entered });
    this.go(at);
  }

  async back() {
    await this.queue;
    const last = this.history.at(-1);
    if (!last) return;
    const entry = await ask("POST /entry", { body: last.entered });
    this.history.pop();
    // A new turn that is taken back leaves its rack in the field.
    const undone = last.at === last.entered.turns.length && this.entered.turns[last.at];
    if (undone && undone.move !== "lost turn") this.state.set({ rack: undone.rack });
    this.take(entry, last.at);
  }

  submit() {
    const move = this.draft.checked?.move;
    return move && this.put(move.move);
  }

  /** Make this the move of the turn in hand. @param {string} move */
  async put(move) {
    const [rack, { isNew }] = [this.rack.value.toUpperCase(), this];
    /** @param {Turn} old @returns {Turn} */
    const changed = (old) =>
      old.move === move ? { ...old, rack } : { ...PASS, move, rack, note: old.note, seat: old.seat };
    this.draft.spend();
    await this.edit((turns, at) => turns.toSpliced(at, 1, changed(turns[at] ?? PASS)), {
      mustFit: true,
      next: isNew ? Infinity : this.at + 1,
    });
    // While a slow answer was awaited, the next turn's rack may have been typed.
    if (!isNew || this.state.value.rack.toUpperCase() !== rack) return;
    this.state.set({ rack: "" });
    if (this.isNew) this.rack.value = "";
  }

  /** @param {number} at @param {Partial<Turn>} changes */
  amend(at, changes) {
    return this.edit((turns) => turns.with(at, { ...turns[at], ...changes }), { mustFit: at === this.at });
  }

  takeRack() {
    if (!this.isNew) this.attempt(() => this.amend(this.at, { rack: this.rack.value.toUpperCase() }));
  }

  details() {
    const { at } = this;
    const isPlay = this.entry.record.turns[at]?.kind === "play";
    askDetails(this.entered.turns[at], isPlay, (changes) => this.amend(at, changes));
  }

  async save() {
    await this.queue;
    const { game, warnings } = await perform("POST /entries", { body: this.entered });
    keepWarnings(game, warnings);
    stopReview(game);
    const { rules, lexicon, knows_list, challenge } = this.entered;
    if (this.entered.game == null) usual.set({ setting: { rules, lexicon, knows_list, challenge } });
    this.state.forget();
    if (!this.visit.signal.aborted) location.assign(link("review", { game, turn: 1 }));
  }

  async discard() {
    const { game } = this.entered;
    const question = game == null ? "Clear this game?" : "Discard your changes?";
    if (this.state.value.entered && !(await confirmed(question, game == null ? "Clear" : "Discard"))) return;
    if (game == null) return this.change(() => ({ turns: [], closing: [], title: "" }));
    this.state.forget();
    location.assign(link("review", { game, turn: this.at + 1 }));
  }

  /** No further than the first turn that does not fit. @param {number} at */
  go(at) {
    const { record, on_turn, misfit } = this.entry;
    const wasNew = this.isNew;
    this.at = Math.max(0, Math.min(at, record.turns.length));
    const [turn, { position }] = [record.turns[this.at], this];
    const seat = turn?.seat ?? on_turn;
    const recent = record.turns[this.at - 1];
    const last = recent && !recent.withdrawn ? recent.played.placements : [];
    this.board.set({ rules: position.rules, tiles: position.board, cursor: null, recent: last });
    this.draft.reset(position, aboutPosition(position));
    this.draft.offer(turn?.played.placements ?? []);
    const isTyping = this.rack === document.activeElement && wasNew && this.isNew;
    if (!isTyping) this.rack.value = this.entered.turns[this.at]?.rack ?? this.state.value.rack;
    const isOver = this.isNew && record.is_over;
    const before = record.players.map((_, each) => position.scores.at(each - seat) ?? 0);
    drawPlayers(this.scores, record.players, turn ? before : record.scores, isOver ? null : seat);
    fill(this.heading, isOver ? "The game is over" : `Turn ${this.at + 1}: ${record.players[seat]}`);
    for (const control of [...this.others, this.rack]) control.disabled = isOver;
    const stuck =
      !turn && misfit && `${this.entered.turns[this.at]?.move ?? "The ending"} does not fit: ${misfit}`;
    fill(this.problem, stuck);
    this.amending.hidden = this.isNew;
    this.undo.disabled = !this.history.length;
    this.visit.remember({ game: this.entered.game, turn: this.isNew ? null : this.at + 1 });
    this.drawKeys(isOver);
    this.drawChallenges();
    this.drawGame();
  }

  drawPlay() {
    const move = this.draft.checked?.move;
    const verb = this.isNew ? "Play" : "Replace";
    fill(this.play, move ? `${verb} for ${move.score}` : verb).disabled = !move;
    const phonies = this.draft.checked?.phonies ?? [];
    if (phonies.length && this.position.rules.challenge !== "void")
      this.draft.verdict.append(` · ${notInList(phonies, this.entry.record.lexicon)}`);
  }

  /** @param {boolean} isOver */
  drawKeys(isOver) {
    const { position } = this;
    /** @param {string} label @param {Child} content @param {() => unknown} press */
    const key = (label, content, press) => {
      const onclick = () => {
        press();
        this.board.focus();
      };
      return h("button.key", { type: "button", "aria-label": label, onclick, disabled: isOver }, content);
    };
    drawUnseen(this.keys, position, (kind, content) => {
      const label = `${describe(position.rules, kind.tile)}, ${position.unseen[kind.tile] ?? 0} unseen`;
      return key(label, content, () => this.draft.type(kind, false));
    });
    if (isTouch)
      this.keys.append(
        key("Change direction", icon("turn"), () => this.board.turnCursor()),
        key("Erase", icon("erase"), () => this.draft.erase(true)),
      );
  }

  /** For the turn in hand if it is a play, or for the last play while a new turn is entered. */
  drawChallenges() {
    const { turns } = this.entry.record;
    const last = this.entered.turns.at(-1)?.move === "lost turn" ? this.at - 2 : this.at - 1;
    const at = this.isNew ? last : this.at;
    const [turn, challenge] = [turns[at], this.entered.turns[at]?.challenge];
    this.challenges.hidden = turn?.kind !== "play";
    if (!turn) return;
    /** @param {"off" | "valid"} outcome @param {string} label */
    const toggle = (outcome, label) =>
      this.control(
        label,
        () => this.amend(at, { challenge: challenge === outcome ? null : outcome, points: null }),
        {
          "aria-pressed": challenge === outcome,
        },
      );
    fill(
      this.challenges,
      h("p.small.muted", "Was ", drawMove(turn.move), " challenged?"),
      h("div.actions.pairs", toggle("off", "It came off"), toggle("valid", "It was valid")),
    );
  }

  drawGame() {
    const { record, warnings } = this.entry;
    const { turns, title, challenge, lexicon } = this.entered;
    const rows = drawRecord(record, this.at, (at) => this.go(at));
    const waiting = turns
      .slice(record.turns.length)
      .map(({ move }, place) =>
        h(
          "tr.waiting",
          { class: !place && this.at === record.turns.length && "chosen", onclick: () => this.go(Infinity) },
          h("td"),
          h("td", drawMove(move)),
          h("td.number.small", { colspan: 2 }, place ? "waits" : h("span.pill.bad", "does not fit")),
        ),
      );
    const none = h("tr", h("td.muted", "No turns yet. Enter only the racks that you know."));
    fill(this.rows, turns.length ? [rows, waiting] : none);
    centreChosen(this.list);
    const about = [title, `${record.rules} rules`, lexicon, CHALLENGE_RULES[challenge]];
    fill(this.about, about.filter(Boolean).join(" · "));
    fill(
      this.warnings,
      warnings.map((text) => h("p.notice", sentence(text))),
    );
  }
}

/** @param {number | null} game @param {Visit} visit @returns {Promise<Api["Entry"]>} */
async function firstEntry(game, { options, signal }) {
  const { entered } = unsaved(game).value;
  if (game != null && !entered) return ask("GET /entries/{game}", { path: { game }, signal });
  const { rules, lexicon } = options.defaults;
  const fresh = { rules, lexicon, knows_list: lexicon !== "english", players: ["Player 1", "Player 2"] };
  return ask("POST /entry", { body: entered ?? { ...fresh, ...usual.value.setting }, signal }).catch(
    (error) => {
      if (game != null || !hasStatus(error, 422)) throw error;
      if (!entered) return ask("POST /entry", { body: fresh, signal });
      toast(`${error.message}. Your turns are kept, with ${lexicon}.`, "warn");
      return ask("POST /entry", { body: { ...entered, lexicon, knows_list: false }, signal });
    },
  );
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const { game, turn } = visit.params;
  const page = new Enter(await firstEntry(game ? Math.trunc(Number(game)) || 0 : null, visit), visit);
  fill(root, page.layOut());
  page.go((Math.trunc(Number(turn)) || Infinity) - 1);
}
