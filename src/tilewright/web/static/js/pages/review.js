// Reviewing one of the user's games. The record is shown at once, and the verdicts fill in as they are reached.

import { action } from "../action.js";
import { aboutPosition, addressOf, link } from "../address.js";
import { ask, perform } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import { button, count, download, fill, h, iconButton, isTouch, sentence, signed } from "../dom.js";
import { Draft } from "../draft.js";
import { CHALLENGE_RULES, gameFileName } from "../events.js";
import { Explanation } from "../explanation.js";
import { Graph } from "../graph.js";
import { drawMove, MoveTable, preview } from "../moves.js";
import { assumed, mountOpener, openPlayed } from "../opener.js";
import { drawPlayers } from "../players.js";
import { running, startReview, stopReview, watchReview } from "../reviewing.js";
import {
  centreChosen,
  drawGrade,
  drawTotals,
  eventCells,
  headline,
  isTurn,
  markOf,
  remarks,
} from "../verdicts.js";

const SHOWN_WARNINGS = 5;

/** @typedef {Api["Move"] & {equity?: number | null, win?: number | null, label?: string}} Listed */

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
  heading = h("header.row.spread");
  remarks = h("div.stack.small");
  status = h("p.muted.small", { role: "status" });
  totals = h("div.stack");
  warnings = h("div.stack");
  analyse = h("a.button", "Analyse");
  amend = h("a.button", "Amend");
  retry = h("a.button", "Retry");
  deep = button(
    "Deep review",
    action(() => this.toggle()),
  );

  /** @param {Api["ReviewedGame"]} opened @param {Visit} visit */
  constructor(opened, { options, signal, remember }) {
    this.opened = opened;
    this.remember = remember;
    this.why = new Explanation(signal);
    const chosen = { rules: opened.record.final.rules.source, lexicon: opened.record.lexicon };
    this.lists = new Choices(options, chosen, ({ lexicon }) => this.useList(lexicon), { fixed: true });
    const hint = isTouch
      ? "Drag tiles to try another move."
      : "← → step through the game, and M finds a mistake. Type on the board to try a move.";
    const change = () => this.point(null);
    this.draft = new Draft(this.board, signal, { coach: true, hint, change, keep: "review" });
    this.board.handler = this.draft;
    /** @type {MoveTable<Listed>} */
    this.choices = new MoveTable({
      point: (move) => this.point(move),
      play: (move) => this.draft.lay(move.placements),
      choose: () => this.explain(),
    });
    addEventListener("keydown", (event) => this.key(event), { signal });
    watchReview(opened.game, (progress) => this.hear(progress), signal);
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

  layOut() {
    const { players, final, title } = this.record;
    const steps = h(
      "div.row.even.steps",
      iconButton("first", "First turn", () => this.go(0)),
      iconButton("back", "Previous turn", () => this.go(this.at - 1)),
      iconButton("next", "Next turn", () => this.go(this.at + 1)),
      iconButton("last", "Final position", () => this.go(this.record.turns.length)),
      button("Next mistake", () => this.toMistake(1), { class: "quiet" }),
    );
    const save = () => download(gameFileName(players, `${this.opened.date}T12:00`), this.record.gcg);
    const tools = h(
      "div.actions.pairs",
      this.deep,
      this.analyse,
      this.amend,
      button("Download", save, { title: "Download the GCG" }),
      h("a.button.wide", { href: link("review") }, "Open another"),
    );
    this.graph.element.toggleAttribute("hidden", players.length > 2);
    const about = [title, `${final.rules.name} rules`, CHALLENGE_RULES[final.rules.challenge]];
    const words = h("footer.stack", { tabindex: 0 }, this.remarks, this.why.element);
    const turn = h(
      "section.card.flush.turn",
      { "aria-label": "This turn" },
      this.heading,
      this.choices.element,
      words,
    );
    const game = h("section.card.flush.grow", { "aria-label": "Turns" }, this.graph.element, this.list);
    const summary = [h("p.small.about", about.filter(Boolean).join(" · ")), this.status, this.totals];
    return h(
      "div.table.study.review",
      h("h1.unseen", `Review of ${players.join(" against ")}`),
      h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict),
      h("div.right.stack", h("div.card.flush.near", steps), turn, game),
      h(
        "div.left.stack",
        this.scores,
        h(
          "section.card",
          { "aria-label": "The review" },
          summary,
          this.lists.fields[1],
          this.lists.advice,
          tools,
        ),
        this.warnings,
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

  /** Show a move on the board; with none, the move that was played, unless another is being tried. @param {Listed | null} move */
  point(move) {
    const played = this.record.turns[this.at]?.played;
    if (move || !this.draft.placements.length)
      preview(this.board, move ?? (this.board.state.cursor ? null : played));
    else this.board.set({ preview: [], badge: this.draft.checked?.move?.score ?? null });
  }

  /** A mistake has its stored sentences. Any other move that is chosen is set beside the best. */
  explain() {
    const [found, chosen] = [this.review.turns[this.at], this.choices.chosen?.move];
    const isTold = !chosen || (found?.is_mistake && [found.move, found.best?.move].includes(chosen));
    if (!found?.best || isTold || (chosen === found.move && !found.grade))
      return this.why.show(found?.explanation);
    const rival = chosen === found.best.move ? found.choices[1]?.move : found.best.move;
    this.why.explain(aboutPosition(this.position), chosen, rival);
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
    this.choices.forget();
    this.draft.reset(position, aboutPosition(position));
    this.analyse.href = link("analyse", addressOf(position));
    this.amend.href = link("enter", address);
    this.retry.href = link("study", address);
    const before = players.map((_, seat) => position.scores.at(seat - (turn?.seat ?? 0)) ?? 0);
    drawPlayers(this.scores, players, turn ? before : scores, turn?.seat);
    this.remember(address);
    this.draw();
    centreChosen(this.list);
  }

  draw() {
    const { turns, players, events } = this.record;
    const found = this.review.turns;
    const rows = events.map((event) =>
      h(
        "tr",
        {
          class: isTurn(event) && event.turn === this.at + 1 && "chosen",
          onclick: () => this.go(event.turn - 1),
        },
        eventCells(event, this.record),
        h("td.number", isTurn(event) && drawGrade(found[event.turn - 1])),
      ),
    );
    fill(this.rows, rows);
    const points = found
      .slice(0, this.reached(false))
      .map((each) => ({ chance: each.chance ?? 0.5, mark: markOf(each) }));
    this.graph.draw(points, turns.length, this.at, players);
    fill(this.totals, this.review.totals.map(drawTotals));
    const read = assumed.value.entries.find(([game]) => game === `${this.opened.game}`)?.[1] ?? [];
    // The stored game repeats a warning of its file, on a line of its own numbering.
    const byText = new Map(
      [...this.review.warnings, ...read].map((text) => [text.replace(/^line \d+/, ""), text]),
    );
    const warnings = [...byText.values()];
    fill(
      this.warnings,
      warnings.slice(0, SHOWN_WARNINGS).map((text) => h("p.notice", sentence(text))),
      warnings.length > SHOWN_WARNINGS && h("p.muted", `and ${warnings.length - SHOWN_WARNINGS} more`),
    );
    this.drawStatus();
    this.drawTurn(turns[this.at], found[this.at]);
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

  /** @param {Api["RecordedTurn"] | undefined} turn @param {Api["ReviewedTurn"] | undefined} found */
  drawTurn(turn, found) {
    const { players, is_over, lexicon } = this.record;
    const { resigned } = this.opened;
    const stop = resigned == null ? "The record ends here" : `${players[resigned]} resigned`;
    const title = turn ? `Turn ${turn.turn}: ${players[turn.seat]}` : is_over ? "The game is over" : stop;
    const canRetry = found?.is_mistake && found.cause !== "challenge";
    const marks = [canRetry && this.retry, found?.proven && h("span.pill", "proven"), drawGrade(found)];
    fill(this.heading, h("h2.name", title), h("span.row", marks));
    this.choices.element.hidden = !turn;
    const isStatic = found?.method === "static";
    const names = ["Score", isStatic ? "Equity" : "Spread", "Win"];
    const hint = isStatic ? null : "Spread is the expected gain in lead, from looking ahead";
    const headers = [
      h("th", "Move"),
      names.map((name) => h("th.number", { title: name === "Spread" && hint }, name)),
    ];
    this.choices.show(turn ? listed(turn, found) : [], headers, (move) => [
      h("td", drawMove(move.move), move.label && h("span.muted.small", ` ${move.label}`)),
      h("td.number", move.score),
      h("td.number", signed(move.equity, 1)),
      h("td.number", move.win == null ? "–" : `${(100 * move.win).toFixed(1)}%`),
    ]);
    const verdict = headline(found);
    const others = turn ? remarks(turn, found, lexicon) : [];
    fill(
      this.remarks,
      verdict && h("p.headline", verdict),
      others.map((text) => h("p", text)),
    ).hidden = !verdict && !others.length;
    this.explain();
  }

  /** @param {string} lexicon */
  async useList(lexicon) {
    const { game } = this.opened;
    try {
      stopReview(game);
      this.opened = await perform("PUT /reviews/{game}/lexicon", { path: { game }, body: { lexicon } });
      assumed.set({ entries: assumed.value.entries.filter(([each]) => each !== `${game}`) });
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

/**
 * The best few, the best in everyday words, and the move that was played.
 * @param {Api["RecordedTurn"]} turn @param {Api["ReviewedTurn"] | undefined} found @returns {Listed[]}
 */
function listed(turn, found) {
  /** @type {Map<string, Listed>} */
  const moves = new Map(found?.choices.map((move) => [move.move, { ...move }]));
  if (found?.everyday)
    moves.set(found.everyday.move, {
      ...found.everyday,
      ...moves.get(found.everyday.move),
      label: "everyday",
    });
  const label = turn.withdrawn ? "came off" : turn.phonies.length ? "as a lost turn" : "played";
  moves.set(turn.move, { ...turn.played, equity: found?.equity, win: found?.win, label });
  return [...moves.values()];
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const { game: named, turn } = visit.params;
  // A game against the engine is named by 16 hex digits, until it has a number among the user's own.
  const game = named && (/^\d{1,15}$/.test(named) ? Number(named) : await openPlayed(named));
  if (!game && game !== 0) {
    visit.remember({});
    return mountOpener(root, visit);
  }
  const page = new Review(await ask("GET /reviews/{game}", { path: { game }, signal: visit.signal }), visit);
  fill(root, page.layOut());
  page.go((Math.trunc(Number(turn)) || 1) - 1);
  page.begin();
}
