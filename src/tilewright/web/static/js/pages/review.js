// Reviewing one of the user's games. The record is shown at once, and the verdicts fill in as they are reached.

import { action } from "../action.js";
import { aboutPosition, link } from "../address.js";
import { ask, perform } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import { button, count, dialog, download, fill, h, icon, iconButton, isTouch, sentence } from "../dom.js";
import { Draft } from "../draft.js";
import { challengeRule, gameFileName } from "../events.js";
import { Graph } from "../graph.js";
import { preview } from "../moves.js";
import { keepWarnings, mountOpener, numberOfGame, warningsOf } from "../opener.js";
import { drawPlayers } from "../players.js";
import { running, startReview, stopReview, watchReview } from "../reviewing.js";
import { centreChosen, drawRecord } from "../sheet.js";
import { TurnCard } from "../turn.js";
import { drawGrade, drawTotals, markOf } from "../verdicts.js";

const SHOWN_WARNINGS = 3;
const HINT = "← → step, M finds a mistake. Type on the board to try a move.";
const NOT_KEPT = "the server cannot write to its data folder, so this review lasts only until it stops";

/** @param {string} text */
const drawWarning = (text) => h("p.notice", sentence(text));

class Review {
  at = 0;
  failure = "";
  board = new Board();
  graph = new Graph((at) => this.go(at));
  scores = h("section.card.scoreboard.first", { "aria-label": "Scores" });
  rows = h("tbody");
  list = h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h("table.moves.turns", this.rows),
  );
  status = h("p.muted.small", { role: "status" });
  totals = h("div.stack");
  notices = h("div.stack.off-phone");
  alert = button("", () => dialog("Warnings", this.warnings.map(drawWarning)), { class: "quiet warned" });
  analyse = h("a.button", "Analyse");
  amend = h("a.button", "Amend");
  deep = button(
    "Deep review",
    action(() => this.toggle()),
  );

  /** @param {Api["ReviewedGame"]} opened @param {Visit} visit */
  constructor(opened, { options, signal, remember }) {
    this.opened = opened;
    this.remember = remember;
    const chosen = { rules: opened.record.final.rules.source, lexicon: opened.record.lexicon };
    this.lists = new Choices(options, chosen, ({ lexicon }) => this.useList(lexicon), { fixed: true });
    const hint = !isTouch && h("span.off-phone", HINT);
    const change = () => this.point(null);
    this.draft = new Draft(this.board, signal, { coach: true, hint, change, keep: "review" });
    this.board.handler = this.draft;
    this.turn = new TurnCard(signal, {
      point: (move) => this.point(move),
      play: (move) => this.draft.lay(move.placements),
    });
    addEventListener("keydown", (event) => this.key(event), { signal });
  }

  get record() {
    return this.opened.record;
  }

  get review() {
    return this.opened.review;
  }

  /** Before the turn that is shown. */
  get position() {
    return { ...this.record.final, ...this.record.turns[this.at]?.position };
  }

  get warnings() {
    const read = warningsOf(this.opened.game);
    // The stored game repeats a warning of its file, on a line of its own numbering.
    const byText = new Map(
      [...this.review.warnings, ...read].map((text) => [text.replace(/^line \d+/, ""), text]),
    );
    return [...(this.opened.is_kept ? [] : [NOT_KEPT]), ...byText.values()];
  }

  layOut() {
    const { players, final, title } = this.record;
    const steps = h(
      "div.row.even.steps",
      iconButton("first", "First turn", () => this.go(0)),
      iconButton("back", "Previous turn", () => this.go(this.at - 1)),
      iconButton("next", "Next turn", () => this.go(this.at + 1)),
      iconButton("last", "Final position", () => this.go(this.record.turns.length)),
      button("Next mistake", () => this.toMistake(1), { class: "quiet" }),
      this.alert,
    );
    const save = () => download(gameFileName(players, `${this.opened.date}T12:00`), this.record.gcg);
    const tools = h(
      "div.actions.pairs",
      this.deep,
      this.analyse,
      this.opened.is_kept && this.amend,
      button("Download", save, { title: "Download the GCG" }),
      h("a.button.wide", { href: link("review") }, "Open another"),
    );
    const graph = players.length === 2 && h("div.card.flush", this.graph.element);
    const { resigned } = this.record;
    const about = [
      title,
      resigned != null && `${players[resigned]} resigned`,
      `${final.rules.name} rules`,
      challengeRule(final.rules.challenge),
    ];
    const game = h("section.card.flush.grow", { "aria-label": "Turns" }, this.list);
    const summary = [h("p.small.about", about.filter(Boolean).join(" · ")), this.status, tools, this.totals];
    return h(
      "div.table.study.review",
      h("h1.unseen", `Review of ${players.join(" against ")}`),
      h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict),
      h("div.right.stack", h("div.card.flush.near", steps), this.turn.element, game),
      h(
        "div.left.stack",
        this.scores,
        graph,
        h("section.card", { "aria-label": "The review" }, summary, this.lists.fields[1], this.lists.advice),
        this.notices,
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("dialog, select");
    if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.record.turns.length };
    if (event.key in steps) this.go(steps[event.key]);
    else if (event.key.toLowerCase() === "m") this.toMistake(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  /** To the next mistake in a direction, going round at the end. @param {number} direction */
  toMistake(direction) {
    const mistakes = this.review.turns.flatMap((found, index) => (found.is_mistake ? [index] : []));
    if (direction < 0) mistakes.reverse();
    if (mistakes.length) this.go(mistakes.find((index) => (index - this.at) * direction > 0) ?? mistakes[0]);
  }

  /** Show a move on the board; with none, the move that was played, unless another is being tried. @param {Api["Move"] | null} move */
  point(move) {
    const played = this.record.turns[this.at]?.played;
    if (move || !this.draft.placements.length)
      preview(this.board, move ?? (this.board.state.cursor ? null : played));
    else this.board.set({ preview: [], badge: this.draft.checked?.move?.score ?? null });
  }

  /** @param {number} at */
  go(at) {
    const { turns, players, scores } = this.record;
    this.at = Math.max(0, Math.min(at, turns.length));
    const [turn, { position }, address] = [
      turns[this.at],
      this,
      { game: this.opened.game, turn: this.at + 1 },
    ];
    this.board.set({ rules: position.rules, tiles: position.board, cursor: null });
    this.turn.choices.forget();
    this.draft.reset(position, aboutPosition(position));
    this.analyse.href = link("analyse", address);
    this.amend.href = link("enter", address);
    this.turn.retry.href = link("study", address);
    const before = players.map((_, seat) => position.scores.at(seat - (turn?.seat ?? 0)) ?? 0);
    drawPlayers(this.scores, players, turn ? before : scores, turn?.seat);
    this.remember(address);
    this.draw();
    centreChosen(this.list);
  }

  draw() {
    const { turns, players } = this.record;
    const found = this.review.turns;
    fill(
      this.rows,
      drawRecord(
        this.record,
        this.at,
        (at) => this.go(at),
        (at) => drawGrade(found[at]),
      ),
    );
    const points = found
      .slice(0, this.reached(false))
      .map((each) => ({ chance: each.chance ?? 0.5, mark: markOf(each) }));
    this.graph.draw(points, turns.length, this.at, players);
    fill(this.totals, this.review.totals.map(drawTotals));
    const { warnings } = this;
    const rest = warnings.length - SHOWN_WARNINGS;
    const more = rest > 0 && button(`${rest} more`, () => this.alert.click(), { class: "quiet" });
    fill(this.notices, warnings.slice(0, SHOWN_WARNINGS).map(drawWarning), more);
    fill(this.alert, icon("alert"), warnings.length).ariaLabel = count(warnings.length, "warning");
    this.alert.hidden = !warnings.length;
    this.drawStatus();
    this.turn.show(this.opened, this.at);
  }

  /** How many turns from the start have a verdict of this depth, or need none. @param {boolean} deep */
  reached(deep) {
    const first = this.review.turns.findIndex(
      (turn) => turn.skipped === "stopped" || (deep && turn.method && !turn.deep),
    );
    return first < 0 ? this.review.turns.length : first;
  }

  drawStatus() {
    const run = running(this.opened.game);
    const [all, isDeep] = [this.record.turns.length, this.review.deep || Boolean(run?.deep)];
    const done = this.reached(isDeep);
    const kind = `${isDeep ? "Deep" : "Quick"} review`;
    const rest = this.reached(false) < all ? "The totals cover only those judged" : "The rest are quick";
    const part = `${kind}${run ? "" : ", stopped"}: ${done} of ${count(all, "turn")}. ${rest}.`;
    const text = done < all ? part : `${kind}: ${count(all, "turn")}`;
    fill(this.status, this.failure ? `${sentence(this.failure)}. ` : "", text).classList.toggle(
      "busy",
      Boolean(run),
    );
    fill(this.deep, run ? "Stop" : done < all ? "Resume" : "Deep review").disabled =
      !run && isDeep && done === all;
  }

  toggle() {
    const { game } = this.opened;
    this.failure = "";
    if (running(game)) stopReview(game);
    else startReview(game, this.review.deep || this.review.is_complete);
  }

  /** @param {import("../reviewing.js").Progress} progress */
  hear({ review, failure }) {
    if (review) this.opened.review = review;
    if (failure) this.failure = failure;
    this.draw();
  }

  /** @param {string} lexicon */
  async useList(lexicon) {
    const { game } = this.opened;
    try {
      stopReview(game);
      this.opened = await perform("PUT /reviews/{game}/lexicon", { path: { game }, body: { lexicon } });
      keepWarnings(game, null);
      this.go(this.at);
      this.begin();
    } finally {
      this.lists.show({ lexicon: this.record.lexicon });
    }
  }

  /** A turn that has no verdict gets a quick one. */
  begin() {
    if (!running(this.opened.game) && this.reached(false) < this.record.turns.length)
      startReview(this.opened.game, false);
  }
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const { game: named, turn } = visit.params;
  if (!named) {
    visit.remember({});
    return mountOpener(root, visit);
  }
  const game = await numberOfGame(named);
  // A review that is running may end while the stored one is on its way.
  /** @type {import("../reviewing.js").Progress} */
  const missed = {};
  /** @type {Review | undefined} */
  let page;
  watchReview(game, (news) => (page ? page.hear(news) : Object.assign(missed, news)), visit.signal);
  page = new Review(await ask("GET /reviews/{game}", { path: { game }, signal: visit.signal }), visit);
  fill(root, page.layOut());
  page.go((Math.trunc(Number(turn)) || 1) - 1);
  if (missed.review || missed.failure) page.hear(missed);
  page.begin();
}
