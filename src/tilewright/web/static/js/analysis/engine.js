// The panel beside the analysis board: the moves as the network ranks them, and searches as they stream in.

import { ignoreSecondTap } from "../action.js";
import { ask, newest, refusal, stream } from "../api.js";
import { button, count, dialog, empty, field, fill, h, icon, percent, select, sentence } from "../dom.js";
import { notInList } from "../events.js";
import { kept, withNewest } from "../kept.js";
import { drawMove, MoveTable } from "../moves.js";
import { CandidateCard } from "./candidate.js";
import { number, SEARCHED, tenths } from "./columns.js";
import { MoveFilter } from "./filter.js";

/**
 * @typedef {import("./candidate.js").Listed} Listed
 * @typedef {{position: Api["StudiedPosition"], question: AboutPosition, own: string[], mover: string}} Subject
 */

const PAGE = 20;
const MOST_LISTED = 1000;
export const MOST_OWN = 12;
/** A simulation is sure to try so many of the moves that were listed before it. */
const CARRIED_OVER = 3;
const KEPT_SEARCHES = 8;
const TIMES = [
  ["3", "3 s"],
  ["10", "10 s"],
  ["30", "30 s"],
  ["120", "2 min"],
];
const ACTIONS = {
  static: "Rank by equity",
  simulation: "Simulate",
  preendgame: "Solve pre-endgame",
  endgame: "Solve endgame",
};
/** Their notes are long and change as they go, so those open on request. */
const SOLVERS = ["preendgame", "endgame"];

const settings = kept("engine", { seconds: "10", sort: /** @type {"win" | "equity" | "score"} */ ("win") });
/** What the latest searches came to, by position. */
const searches = kept("searches", { entries: /** @type {[string, Api["AnalysisLine"]][]} */ ([]) });

/** @param {string[]} texts */
export const paragraphs = (texts) => texts.map((text) => h("p", sentence(text)));

/** A few words in the status line that open `notes`, if there are any. @param {string} label @param {string[]} notes */
function footnote(label, ...notes) {
  const onclick = () => dialog(sentence(label), paragraphs(notes));
  return notes.some(Boolean) && [" · ", h("button.link", { type: "button", onclick }, label)];
}

/** @param {Api["AnalysisLine"]} result @param {string} state */
function summary({ method, rollouts, proven, note }, state) {
  if (method === "simulation") return `${state} · ${count(rollouts, "rollout")} · ± is a 95% interval`;
  if (method === "static") return `${state} · no looking ahead`;
  return [`${state} · ${proven ? "proven" : "not proven"}`, footnote("what is assumed or estimated", note)];
}

/**
 * Ask for a move as text, until it is one that can be made.
 * @param {string} title @param {string} label @param {AboutPosition} question @param {(move: string) => unknown} take
 */
export function typeMove(title, label, question, take) {
  const input = h("input", { required: true, maxlength: 200, autocomplete: "off", spellcheck: "false" });
  const help = h(
    "p.muted.small",
    "Such as 8G HAND across, G8 HAND down, exchange QUV or pass. Among capitals, a small letter is a blank.",
  );
  dialog(title, [field("Move", input), help], label, async () => {
    const typed = input.value.trim();
    const isAllSmall = typed === typed.toLowerCase() && /^(\d+[a-z]|[a-z]\d+)\s/.test(typed);
    const body = { ...question, move: isAllSmall ? typed.toUpperCase() : typed };
    const { move, problem } = await ask("POST /check", { body });
    if (!move) throw new Error(problem ?? "");
    take(move.move);
  });
}

export class EnginePanel {
  #status = h("p.muted.small.engine-status", { role: "status" });
  #notes = h("div.muted.small.engine-notes");
  #list = h("div.scroll");
  #seconds = select(TIMES, settings.value.seconds, (seconds) => settings.set({ seconds }));
  #go = button("Simulate", () => (this.#isRunning ? this.#stop() : this.#search()), { class: "primary" });
  #back = button("All moves", () => this.#load(), { hidden: true });
  #last = button("Last search", () => this.#showKept(), { hidden: true });
  #add = button(icon("plus"), () => this.#askForMove(), {
    "aria-label": "Add a move",
    title: "Compare a move of your own",
  });
  #more = button("Show more", () => this.#load(this.#top * 3), { class: "quiet" });
  #filter = new MoveFilter(() => this.#subject && this.#load());
  #tools = h("div.row.wrap", this.#go, this.#seconds, this.#add, this.#filter.toggle, this.#back, this.#last);
  /** @type {Subject | null} */
  #subject = null;
  /** @type {Api["AnalysisLine"] | null} */
  #latest = null;
  /** @type {Listed[]} */
  #listed = [];
  #top = PAGE;
  #isRunning = false;
  #hadFocus = false;
  /** @type {MoveTable<Listed>} */
  #table;
  #detail;
  #signal;
  #hooks;

  /**
   * @param {import("../board.js").Board} board @param {AbortSignal} signal
   * @param {{play(line: string[]): unknown, compare(move: string): unknown, drop(move: string): unknown}} hooks
   */
  constructor(board, signal, hooks) {
    this.#signal = newest(signal);
    this.#hooks = hooks;
    this.#seconds.ariaLabel = "Time limit";
    this.#detail = new CandidateCard(board, signal, { ...hooks, isOwn: (move) => this.#isOwn(move) });
    this.#table = new MoveTable({
      point: (move) => this.#point(move),
      play: (move) => hooks.play([move.move]),
      choose: () => this.#reveal(),
    });
    this.element = h(
      "section.card.flush.grow.engine",
      { "aria-label": "Moves" },
      h("header.stack", this.#tools, this.#filter.element, this.#status, this.#notes),
      this.#list,
      this.#detail.element,
    );
    new ResizeObserver(() => this.#keepChosenInSight()).observe(this.#list);
    signal.addEventListener("abort", () => this.#keep());
    addEventListener("pagehide", () => this.#keep(), { signal });
  }

  /** Drop what is shown of the last position. */
  forget() {
    this.#signal();
    this.#keep();
    this.#subject = null;
    this.#setRunning(false);
    this.#table.forget();
    fill(this.#notes);
    this.#hadFocus ||= this.#table.element.contains(document.activeElement);
    this.#go.disabled = this.#add.disabled = this.#list.inert = true;
    this.#back.hidden = this.#last.hidden = true;
  }

  /** Show no move on the board, as when tiles are being laid there. */
  deselect() {
    if (this.#table.chosen) this.#table.forget();
  }

  /** Show the moves of a position that has some, and choose one. @param {Subject} subject @param {string} [chosen] */
  show(subject, chosen) {
    this.#subject = subject;
    this.#listed = [];
    this.#detail.reset(subject.question);
    this.#setRunning(false);
    const isSearched = subject.own.every((own) => this.#kept?.candidates.some(({ move }) => move === own));
    return this.#kept && isSearched && !chosen ? this.#showKept() : this.#load(PAGE, chosen);
  }

  /** Say why there are no moves. @param {import("../dom.js").Icon} picture @param {string} title @param {string} text @param {Child[]} more */
  explain(picture, title, text, ...more) {
    this.#go.disabled = this.#add.disabled = this.#back.hidden = this.#detail.element.hidden = true;
    this.#list.inert = this.#hadFocus = false;
    fill(this.#status);
    fill(this.#list, empty(picture, title, sentence(text), more));
  }

  /** The figures are those of the player on turn, so it is said when that is not the user. */
  get #whose() {
    return this.#subject?.mover && h("strong", `${this.#subject.mover} · `);
  }

  get #kept() {
    const key = JSON.stringify(this.#subject?.question);
    return searches.value.entries.find(([each]) => each === key)?.[1];
  }

  #keep() {
    if (!(this.#latest && this.#subject)) return;
    const key = JSON.stringify(this.#subject.question);
    searches.set({ entries: withNewest(searches.value.entries, key, this.#latest, KEPT_SEARCHES) });
    this.#latest = null;
  }

  /** @param {string} move */
  #isOwn(move) {
    return Boolean(this.#subject?.own.includes(move));
  }

  /** The chosen move is explained beside the first; or if it is the first, beside the second. @param {Listed | null} move */
  #point(move) {
    const isExplained =
      move && move === this.#table.chosen && !this.#isRunning && !this.#subject?.position.missing;
    const rival = this.#listed.find((other) => other !== move)?.move ?? null;
    this.#detail.show(move, isExplained ? rival : undefined);
  }

  #askForMove() {
    if (this.#subject)
      typeMove("Compare a move of your own", "Compare", this.#subject.question, this.#hooks.compare);
  }

  /** With part of a rack, only the scores are known. @param {string} [chosen] */
  async #load(top = PAGE, chosen = undefined) {
    if (!this.#subject) return;
    const { position, question, own } = this.#subject;
    const canWin = position.scores.length === 2 && position.rack.length > 0;
    const wanted = position.missing ? "score" : settings.value.sort;
    const sort = wanted === "win" && !canWin ? "equity" : wanted;
    const { where } = this.#filter;
    const body = { ...question, top: Math.min(top, MOST_LISTED), sort, include: own, where };
    const signal = this.#signal();
    this.#keep();
    this.#setRunning(false);
    const again = button("Try again", () => this.#load());
    const answer = await ask("POST /moves", { body, signal }).catch(
      refusal((text) => this.explain("alert", "No moves to show", text, !where && again)),
    );
    if (!answer) return;
    this.#top = top;
    const basis = sort === "win" && " · estimates, no search";
    fill(
      this.#status,
      this.#whose,
      count(answer.count, "move"),
      where && " that fit",
      basis,
      footnote("approximate values", answer.note),
    );
    const lack = `The rack lacks ${count(position.missing, "tile")}. Type it all for leaves, equities and a search.`;
    this.#note(position.missing ? [lack] : answer.warnings);

    const rest = answer.included.filter((each) => !answer.moves.some(({ move }) => move === each.move));
    /** @param {Api["ListedMove"]} move */
    const figure = (move) => move[sort] ?? 0;
    const moves = [...answer.moves];
    for (const move of rest)
      moves.splice(moves.findLastIndex((each) => figure(each) >= figure(move)) + 1, 0, move);
    const figures = !position.missing && [
      h("th.leave", "Leave"),
      this.#sorter("equity", sort),
      canWin && this.#sorter("win", sort),
    ];
    this.#draw(moves, [this.#sorter("score", sort), figures], (move) =>
      "leave_value" in move && figures
        ? [h("td.muted.leave", move.leave), number(tenths(move.equity)), canWin && number(percent(move.win))]
        : null,
    );
    this.#back.hidden = true;
    this.#last.hidden = !this.#kept;
    this.#more.hidden = answer.moves.length >= Math.min(answer.count, MOST_LISTED);
    if (top === PAGE) this.#list.scrollTop = 0;
    if (!chosen) return;
    this.#table.choose(chosen);
    this.#reveal();
  }

  /** On a phone the page itself scrolls, and the chosen move's buttons lie over the foot of the list. */
  #reveal() {
    requestAnimationFrame(() => this.#list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" }));
  }

  #keepChosenInSight() {
    const row = this.#list.querySelector(".chosen")?.getBoundingClientRect();
    if (row)
      this.#list.scrollTop += Math.max(0, Math.ceil(row.bottom - this.#list.getBoundingClientRect().bottom));
  }

  /** A phone has room for the notes only on request. @param {string[]} notes */
  #note(notes) {
    fill(this.#notes, paragraphs(notes));
    const link = footnote(count(notes.length, "note"), ...notes);
    if (link) this.#status.append(h("span.noted", link));
  }

  /** @param {Listed[]} moves @param {Child} headers @param {(move: Listed) => Child} cells */
  #draw(moves, headers, cells) {
    this.#listed = moves;
    const lexicon = this.#subject?.position.lexicon ?? "";
    this.#go.disabled = Boolean(this.#subject?.position.missing);
    this.#add.disabled = this.#detail.element.hidden = this.#list.inert = false;
    this.#table.show(moves, [h("th", "Move"), headers], (move) => [
      h(
        "td",
        drawMove(move.move),
        this.#isOwn(move.move) && [" ", h("span.pill.warn", "yours")],
        move.invalid.length > 0 && h("div.line.phony", notInList(move.invalid, lexicon)),
        "line" in move && move.line.length > 1 && h("div.line", `then ${move.line.slice(1).join(", ")}`),
      ),
      number(move.score),
      cells(move),
    ]);
    if (!this.#table.element.isConnected) fill(this.#list, this.#table.element, this.#more);
    if (this.#hadFocus && document.activeElement === document.body)
      this.#table.element.tBodies[0].rows[0]?.focus();
    this.#hadFocus = false;
  }

  /** @param {"win" | "equity" | "score"} key @param {string} sorted */
  #sorter(key, sorted) {
    const onclick = () => {
      settings.set({ sort: key });
      this.#hadFocus = true;
      this.#load();
    };
    return h(
      "th.number",
      { "aria-sort": sorted === key ? "descending" : null },
      h("button", { type: "button", onclick }, sentence(key), sorted === key && " ↓"),
    );
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    this.#status.classList.toggle("busy", isRunning);
    this.#status.ariaLive = isRunning ? "off" : "polite";
    if (!(isRunning || this.#subject)) return;
    const name = isRunning ? "Stop" : ACTIONS[this.#subject?.position.method ?? "static"];
    fill(this.#go, name.split(" ")[0]).ariaLabel = this.#go.title = name;
  }

  #stop() {
    ignoreSecondTap();
    this.#signal();
    this.#setRunning(false);
    fill(this.#status, this.#whose, this.#latest ? summary(this.#latest, "Stopped") : "Stopped");
    this.#keep();
  }

  async #search() {
    if (!this.#subject) return;
    const { position, question, own } = this.#subject;
    const leaders = this.#listed.slice(0, CARRIED_OVER).map(({ move }) => move);
    const include = [...new Set([...own, ...(position.method === "simulation" ? leaders : [])])];
    const body = { ...question, seconds: Number(this.#seconds.value), include };
    const signal = this.#signal();
    ignoreSecondTap();
    this.#setRunning(true);
    fill(this.#status, "Searching");
    try {
      for await (const result of stream("POST /analysis", { body, signal })) {
        this.#latest = result;
        this.#showSearch(result, "Searching");
      }
    } catch (error) {
      refusal((text) => fill(this.#status, sentence(text)))(error);
    }
    this.#setRunning(false);
    this.#table.choose((this.#table.chosen ?? this.#latest?.candidates[0])?.move ?? null);
    this.#keep();
  }

  #showKept() {
    this.#signal();
    if (this.#kept) this.#showSearch(this.#kept, "Stopped");
  }

  /** @param {Api["AnalysisLine"]} result @param {string} unfinished */
  #showSearch(result, unfinished) {
    const { names, cells } = SEARCHED[result.method];
    this.#back.hidden = false;
    this.#more.hidden = this.#last.hidden = true;
    const unfiltered = this.#filter.where && " · not filtered";
    fill(this.#status, this.#whose, summary(result, result.done ? "Finished" : unfinished), unfiltered);
    this.#note(SOLVERS.includes(result.method) ? [] : result.notes);
    const headers = ["Score", ...names].map((name) => h("th.number", name));
    this.#draw(result.candidates, headers, (move) => "line" in move && cells(move));
  }
}
