// @ts-nocheck
// Reviewing a game. The record is shown at once, and the engine's findings fill in as they stream.

import { addressOf, link } from "../address.js";
import { ask, newest, refusal, send, stream } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import { button, count, download, empty, fill, h, iconButton, isTouch, sentence, signed } from "../dom.js";
import { Draft } from "../draft.js";
import { Graph } from "../graph.js";
import { drawMove, MoveTable, preview } from "../moves.js";
import { drawPlayers } from "../players.js";
import { drawGames } from "./lobby.js";

const BLUNDER = 20;
const SHOWN_CHOICES = 5;
/** The file last opened. A copy in the tab's storage, if it fits, lets it outlive a reload. */
let opened = sessionStorage.getItem("record");

const SKIPPED = {
  "no word list": "Not judged: there is no word list for these tiles. Add one under Word list.",
  "unknown rack": "Not judged: the record does not give the whole rack.",
  "failed challenge": "Not judged: the turn was lost to a failed challenge.",
  "no move to make": "Not judged: these rules leave no move to make.",
  stopped: "Not judged: the review ran out of time.",
};

const markOf = (found) => found?.is_mistake && (found.equity_loss >= BLUNDER ? "bad" : "warn");

function drawFinding(found) {
  if (!found) return "";
  if (found.skipped) return h("span.muted.small", found.skipped);
  if (found.is_best) return h("span.pill", "best");
  if (found.equity_loss == null) return h("span.muted.small", "–");
  return h(
    found.is_mistake ? "span.pill" : "span.muted.small",
    { class: markOf(found) },
    `−${found.equity_loss.toFixed(1)}`,
  );
}

class Review {
  at = 0;
  findings = { turns: [], totals: [] };
  board = new Board();
  graph = new Graph((at) => this.go(at));
  scores = h("section.card.scoreboard.first", { "aria-label": "Scores" });
  rows = h("tbody");
  list = h("div.scroll", h("table.moves.turns", this.rows));
  heading = h("header.row.spread");
  remarks = h("footer.small.muted");
  status = h("p.muted.small", { role: "status" });
  totals = h("div.stack");
  warnings = h("div.stack");
  analyse = h("a.button", "Analyse");
  deep = button("Deep review", () => (this.running ? this.stop() : this.run(true)));

  constructor(record, address, { options, signal, remember }) {
    this.remember = remember;
    const reopen = ({ lexicon }) =>
      location.assign(link("review", { ...address, lexicon, turn: this.at + 1 }));
    const chosen = { rules: record.final.rules.source, lexicon: record.lexicon };
    const choices = new Choices(options, chosen, reopen, { fixed: true, learned: () => this.run(false) });
    this.wordList = [choices.fields[1], choices.advice];
    this.record = record;
    this.address = address;
    this.signal = newest(signal);
    const hint = isTouch
      ? "Drag tiles to try another move."
      : "← → step through the game, and M finds a mistake. Type on the board to try a move.";
    this.draft = new Draft(this.board, signal, { coach: true, hint, change: () => this.point(null) });
    this.board.handler = this.draft;
    this.choices = new MoveTable({
      point: (move) => this.point(move),
      play: (move) => this.draft.lay(move.placements),
    });
    addEventListener("keydown", (event) => this.key(event), { signal });
  }

  layOut() {
    const steps = h(
      "div.row.even.steps",
      iconButton("first", "First turn", () => this.go(0)),
      iconButton("back", "Previous turn", () => this.go(this.at - 1)),
      iconButton("next", "Next turn", () => this.go(this.at + 1)),
      iconButton("last", "Final position", () => this.go(this.record.turns.length)),
      button("Next mistake", () => this.toMistake(1), { class: "quiet" }),
    );
    const tools = h(
      "div.actions.pairs",
      this.deep,
      this.analyse,
      button("Download", () => download("game.gcg", this.record.gcg), { title: "Download the GCG" }),
      h("a.button", { href: link("review") }, "Open another"),
    );
    this.graph.element.toggleAttribute("hidden", this.record.players.length > 2);
    this.turnCard = h(
      "section.card.flush.turn",
      { "aria-label": "This turn" },
      this.heading,
      this.choices.element,
      this.remarks,
    );
    const game = h("section.card.flush.grow", { "aria-label": "Turns" }, this.graph.element, this.list);
    return h(
      "div.table.study",
      h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict),
      h("div.right.stack", h("div.card.flush.near", steps), this.turnCard, game),
      h(
        "div.left.stack",
        this.scores,
        h("section.card", this.status, this.totals, this.wordList, tools),
        this.warnings,
      ),
    );
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select")) return;
    const steps = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.record.turns.length };
    if (event.key in steps) this.go(steps[event.key]);
    else if (event.key.toLowerCase() === "m") this.toMistake(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  /** To the next mistake in a direction, going round at the end. */
  toMistake(direction) {
    const mistakes = this.findings.turns.flatMap((found, index) => (found.is_mistake ? [index] : []));
    if (direction < 0) mistakes.reverse();
    if (mistakes.length) this.go(mistakes.find((index) => (index - this.at) * direction > 0) ?? mistakes[0]);
  }

  /** Show a move on the board; with none, the move that was played, unless another is being tried. */
  point(move) {
    const played = this.record.turns[this.at]?.played;
    if (move || !this.draft.placements.length)
      preview(this.board, move ?? (this.board.state.cursor ? null : played));
    else this.board.set({ preview: [], badge: this.draft.checked?.move?.score ?? null });
  }

  go(at) {
    const { turns, final, players, scores } = this.record;
    this.at = Math.max(0, Math.min(at, turns.length));
    const turn = turns[this.at];
    const position = { ...final, ...turn?.position };
    const { cgp, rules, layout } = addressOf(position);
    this.board.set({ rules: position.rules, tiles: position.board, cursor: null });
    this.choices.forget();
    this.draft.reset(position, { cgp, rules, layout: layout?.split("/"), lexicon: position.lexicon });
    this.analyse.href = link("analyse", addressOf(position));
    const before = (seat) => position.scores[(seat - turn.seat + players.length) % players.length];
    drawPlayers(this.scores, players, turn ? players.map((_, seat) => before(seat)) : scores, turn?.seat);
    this.remember({ ...this.address, turn: this.at + 1 });
    this.draw();
    const row = this.rows.rows[Math.min(this.at, turns.length - 1)];
    if (row)
      this.list.scrollTop +=
        row.getBoundingClientRect().top -
        this.list.getBoundingClientRect().top -
        this.list.clientHeight / 2 +
        16;
  }

  draw() {
    const { turns, players } = this.record;
    const found = this.findings.turns;
    const rows = turns.map((turn, index) =>
      h(
        "tr",
        { class: index === this.at && "chosen", onclick: () => this.go(index) },
        h("td.who.name", players[turn.seat]),
        h(
          "td",
          drawMove(turn.move),
          turn.phonies.length > 0 && "*",
          turn.unlisted.length > 0 && h("span.muted.small", " unlisted"),
          turn.challenge_penalty && h("span.muted.small", ` challenger ${signed(turn.challenge_penalty)}`),
          turn.withdrawn && h("span.muted.small", " withdrawn"),
        ),
        h("td.number", turn.score),
        h("td.number", drawFinding(found[index])),
      ),
    );
    fill(this.rows, rows);
    this.graph.draw(
      found.map((each) => ({ chance: each.chance, mark: markOf(each) })),
      turns.length,
      this.at,
      players,
    );
    fill(
      this.totals,
      this.findings.totals.map((total) => this.drawTotal(total)),
    );
    const warnings = this.findings.warnings ?? this.record.warnings;
    fill(
      this.warnings,
      warnings.slice(0, 5).map((text) => h("p.notice", sentence(text))),
      warnings.length > 5 && h("p.muted", `and ${warnings.length - 5} more`),
    );
    this.drawTurn(turns[this.at], found[this.at]);
  }

  drawTotal(total) {
    const lines = [
      ["Best moves", total.judged ? `${total.best_moves} of ${total.judged}` : "–"],
      ["Equity lost a turn", total.mean_loss?.toFixed(1) ?? "–"],
      ["Bingos", total.judged ? `${total.bingos}, and ${total.missed_bingos} missed` : total.bingos],
      ["Luck", signed(total.luck)],
    ];
    return h(
      "div",
      h("h2.name", total.name),
      lines.map(([label, value]) => h("div.row.spread.small", h("span.muted", label), value)),
    );
  }

  drawTurn(turn, found) {
    const ending = this.record.is_over ? "The game is over" : "The record ends here";
    const title = turn ? `Turn ${turn.turn}: ${this.record.players[turn.seat]}` : ending;
    fill(
      this.heading,
      h("h2.name", title),
      h("span.row", found?.proven && h("span.pill", "proven"), drawFinding(found)),
    );
    const choices = found?.choices.slice(0, SHOWN_CHOICES) ?? [];
    if (turn && !choices.some((choice) => choice.move === turn.move)) {
      choices.splice(SHOWN_CHOICES - 1, 1, { ...turn.played, equity: found?.equity, win: found?.win });
    }
    const headers = [h("th", "Move"), ["Score", "Equity", "Win"].map((name) => h("th.number", name))];
    this.choices.element.hidden = !turn;
    this.choices.show(choices, headers, (move) => [
      h("td", drawMove(move.move), move.move === turn.move && h("span.muted.small", " played")),
      h("td.number", move.score),
      h("td.number", move.equity?.toFixed(1)),
      h("td.number", move.win != null && `${(100 * move.win).toFixed(0)}%`),
    ]);
    const bingos = found?.missed_bingos.slice(0, 3).map(({ move }) => move) ?? [];
    const remarks = [
      turn?.phonies.length && `Not in the word list: ${turn.phonies.join(", ")}`,
      turn?.unlisted.length &&
        `Not in ${this.record.lexicon}, but perhaps in the game's own lexicon: ${turn.unlisted.join(", ")}`,
      found?.missed_challenge.length &&
        `Not challenged, though a phony: ${found.missed_challenge.join(", ")}`,
      SKIPPED[found?.skipped],
      bingos.length && `Missed: ${bingos.join(", ")}`,
      ...(turn?.notes ?? []),
    ].filter(Boolean);
    fill(
      this.remarks,
      remarks.map((text) => h("p", text)),
    ).hidden = !remarks.length;
  }

  setRunning(running, text) {
    this.running = running;
    fill(this.status, text).classList.toggle("busy", running);
    fill(this.deep, running ? "Stop" : "Deep review");
  }

  stop() {
    this.signal();
    this.setRunning(false, "Stopped");
  }

  /** A second review replaces the findings of the first turn by turn. */
  async run(deep) {
    const earlier = this.findings.turns;
    const kind = deep ? "Deep review" : "Quick review";
    this.setRunning(true, kind);
    try {
      const query = { deep, lexicon: this.address.lexicon };
      for await (const findings of stream("POST /review", {
        content: this.record.gcg,
        query,
        signal: this.signal(),
      })) {
        this.findings = { ...findings, turns: [...findings.turns, ...earlier.slice(findings.turns.length)] };
        const progress = findings.done ? "" : `${findings.turns.length} of `;
        this.setRunning(!findings.done, `${kind}: ${progress}${count(this.record.turns.length, "turn")}`);
        this.draw();
      }
    } catch (error) {
      refusal((text) => this.setRunning(false, sentence(text)))(error);
    }
  }
}

async function mountOpener(root, { signal }) {
  const { games } = await ask("GET /games", { signal });
  const problem = h("p.notice.bad", { role: "alert" });
  async function open(content) {
    const record = await ask("POST /record", { content, signal }).catch(
      refusal((text) => fill(problem, sentence(text))),
    );
    if (!record) return;
    opened = record.gcg;
    if (opened.length < 1e6) sessionStorage.setItem("record", opened);
    else sessionStorage.removeItem("record");
    location.assign(link("review", { turn: 1 }));
  }
  const file = h("input", {
    type: "file",
    hidden: true,
    onchange: () => file.files[0] && open(file.files[0]),
  });
  const choose = button("Choose a file", () => file.click(), { class: "primary large" });
  const zone = h(
    "div.drop",
    empty("file", "Open a GCG file", "Drop one here, or paste its text.", choose, file),
  );
  const hover = (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) open(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, hover, { signal });
  addEventListener(
    "paste",
    ({ clipboardData }) => open(clipboardData.files[0] ?? clipboardData.getData("text")),
    { signal },
  );
  const header = h(
    "header",
    h("h1", "Review a game"),
    h("p.muted", "See each turn beside the best move, and where the game turned."),
  );
  const finished = drawGames(
    "Your finished games",
    games.filter((game) => game.over),
    "review",
  );
  fill(root, h("div.column.stack", header, h("div.card", zone, problem), finished));
}

export async function mount(root, context) {
  const { params, signal } = context;
  const { game, lexicon, turn } = params;
  const saved = game && (await send("GET /games/{game}/gcg", { path: { game }, signal }));
  const content = saved ? await saved.text() : turn && opened;
  if (!content) {
    context.remember({});
    return mountOpener(root, context);
  }
  const record = await ask("POST /record", { content, query: { lexicon }, signal });
  const page = new Review(record, { game, lexicon }, context);
  fill(root, page.layOut());
  page.go((Math.trunc(turn) || 1) - 1);
  page.run(false);
}
