// @ts-nocheck
// The panel beside the analysis board: the moves by equity or score, and searches as they stream in.

import { ask, newest, refusal, stream } from "./api.js";
import { button, count, dialog, empty, fill, h, isTouch, select, sentence, signed, svg } from "./dom.js";
import { drawMove, drawSums, MoveTable, preview } from "./moves.js";

const PAGE = 20;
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
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const number = (...content) => h("td.number", content);
const heading = (text) => h("th.number", text);
const paragraphs = (texts) => texts.map((text) => h("p", sentence(text)));
const proven = (move) => move.proven && h("span.pill", "proven");

const HINT = isTouch
  ? "Tap a move to see it on the board."
  : "Point at a move to see it on the board. Double-click to play it.";

/** A few words in the status line that open `note`, if there is one. */
function footnote(label, note) {
  const onclick = () => dialog(sentence(label), h("p", sentence(note)));
  return note && [" · ", h("button.link", { onclick }, label)];
}

/** A bar for a winning chance, with whiskers `margin` either side. */
function meter(win, margin = 0) {
  const at = (share) => `${100 * Math.min(1, Math.max(0, share))}%`;
  const [low, high] = [at(win - margin), at(win + margin)];
  const whiskers = [
    [low, high, 4, 4],
    [low, low, 0, 8],
    [high, high, 0, 8],
  ];
  return svg(
    "svg.meter",
    { "aria-hidden": true },
    svg("rect.track", { y: 2, width: "100%", height: 4, rx: 2 }),
    svg("rect.fill", { y: 2, width: at(win), height: 4, rx: 2 }),
    margin > 0 && whiskers.map(([x1, x2, y1, y2]) => svg("line", { x1, x2, y1, y2 })),
  );
}

const plusOrMinus = (margin, scale = 1) =>
  margin != null && h("span.muted.small", ` ±${(scale * margin).toFixed(1)}`);
const COLUMNS = {
  static: {
    names: ["Score", "Equity"],
    cells: (move) => [number(move.static_equity.toFixed(1))],
  },
  simulation: {
    names: ["Score", "Win", "Spread"],
    cells: (move) => [
      number(percent(move.win), plusOrMinus(move.win_margin, 100), meter(move.win, move.win_margin)),
      number(move.spread.toFixed(1), plusOrMinus(move.spread_margin)),
    ],
  },
  preendgame: {
    names: ["Score", "Win", "Spread", ""],
    cells: (move) => [
      number(percent(move.win), meter(move.win)),
      number(signed(move.spread, 1)),
      number(proven(move)),
    ],
  },
  endgame: {
    names: ["Score", "Gain", ""],
    cells: (move) => [number(h("strong", signed(move.value))), number(proven(move))],
  },
};

export class EnginePanel {
  #status = h("p.muted.small.engine-status", { role: "status" });
  #notes = h("div.muted.small.engine-notes");
  #list = h("div.scroll");
  #detail = h("footer.row.detail");
  #seconds = select(TIMES, "10");
  #go = button("Simulate", () => (this.#running ? this.#stop() : this.#search()), { class: "primary" });
  #back = button("All moves", () => this.#load(), { hidden: true });
  #more = button("Show more", () => this.#load(this.#top * 3), { class: "quiet" });
  element = h(
    "section.card.flush.grow.engine",
    { "aria-label": "Moves" },
    h("header.stack", h("div.row", this.#go, this.#seconds, this.#back), this.#status, this.#notes),
    this.#list,
    this.#detail,
  );
  #question = null;
  #method = "simulation";
  #sort = "equity";
  #top = PAGE;
  #running = false;
  #latest = null;
  #table;
  #signal;

  constructor(board, signal, play) {
    this.#signal = newest(signal);
    this.#seconds.ariaLabel = "Time limit";
    const point = (move) => {
      if (move || !board.state.draft.length) preview(board, move);
      else board.set({ preview: [], badge: null });
      const about = move && h("div", drawMove(move.move), ` for ${move.score}`, drawSums(move));
      const help = h("p.muted.small", HINT);
      fill(this.#detail, move ? [about, button("Play", () => play(move))] : help);
    };
    this.#table = new MoveTable({ point, play });
  }

  /** Drop what is shown of the last position. */
  forget() {
    this.#signal();
    this.#setRunning(false);
    this.#table.forget();
    fill(this.#notes);
    this.#go.disabled = true;
    this.#list.inert = true;
  }

  /** Show the moves of a position, which `question` describes to the server. */
  show(position, question) {
    this.#question = question;
    this.#method = position.method;
    this.#list.inert = false;
    this.#setRunning(false);
    const problems = position.problems.map(({ message }) => message);
    if (problems.length) return this.explain("alert", "Not a position yet", ...problems);
    if (position.ending)
      return this.explain(
        "flag",
        "The game is over",
        position.ending_reason,
        `Scores: ${position.scores.join(" to ")}`,
      );
    // A player with no tiles left may still have a last turn to pass.
    if (!position.rack.length && !position.last_turns_left)
      return this.explain(
        "tiles",
        "Type a rack",
        "Its best moves appear here as you type. Use ? for a blank.",
      );
    return this.#load();
  }

  explain(picture, title, text, ...more) {
    this.#go.disabled = this.#back.hidden = this.#detail.hidden = true;
    this.#list.inert = false;
    fill(this.#status);
    fill(this.#list, empty(picture, title, sentence(text), paragraphs(more)));
  }

  async #load(top = PAGE) {
    const body = { ...this.#question, top: Math.min(top, 1000), sort: this.#sort };
    const request = ask("POST /moves", { body, signal: this.#signal() });
    const answer = await request.catch(refusal((text) => this.explain("alert", "No moves to show", text)));
    if (!answer) return;
    this.#top = top;
    this.#setRunning(false);
    this.#go.disabled = this.#detail.hidden = false;
    this.#back.hidden = true;
    fill(this.#notes);
    fill(this.#status, count(answer.count, "move"), footnote("approximate leave values", answer.note));
    const headers = [h("th", "Move"), this.#sorter("score"), h("th", "Leave"), this.#sorter("equity")];
    this.#table.show(answer.moves, headers, (move) => [
      h("td", drawMove(move.move)),
      number(move.score),
      h("td.muted", move.leave),
      number(move.equity.toFixed(1)),
    ]);
    this.#more.hidden = answer.moves.length >= Math.min(answer.count, 1000);
    if (!this.#table.element.isConnected) fill(this.#list, this.#table.element, this.#more);
    if (top === PAGE) this.#list.scrollTop = 0;
  }

  #sorter(key) {
    const onclick = () => {
      this.#sort = key;
      this.#load();
    };
    const sorted = this.#sort === key;
    return h(
      "th.number",
      { "aria-sort": sorted ? "descending" : null },
      h("button", { onclick }, sentence(key), sorted && " ↓"),
    );
  }

  #setRunning(running) {
    this.#running = running;
    this.#status.classList.toggle("busy", running);
    fill(this.#go, running ? "Stop" : ACTIONS[this.#method]);
  }

  #stop() {
    this.#signal();
    this.#setRunning(false);
    fill(this.#status, this.#latest ? this.#summary(this.#latest, "Stopped") : "Stopped");
  }

  async #search() {
    const body = { ...this.#question, seconds: Number(this.#seconds.value) };
    const signal = this.#signal();
    this.#latest = null;
    this.#setRunning(true);
    fill(this.#status, "Searching");
    try {
      for await (const result of stream("POST /analysis", { body, signal })) this.#showSearch(result);
    } catch (error) {
      refusal((text) => fill(this.#status, sentence(text)))(error);
    }
    this.#setRunning(false);
  }

  #summary({ method, rollouts, proven, note }, state) {
    if (method === "simulation") return `${state} · ${count(rollouts, "rollout")} · ± is a 95% interval`;
    if (method === "static") return `${state} · no looking ahead`;
    return [`${state} · ${proven ? "proven" : "not proven"}`, footnote("what is assumed or estimated", note)];
  }

  #showSearch(result) {
    const { names, cells } = COLUMNS[result.method];
    this.#latest = result;
    this.#back.hidden = false;
    this.#more.hidden = true;
    fill(this.#status, this.#summary(result, result.done ? "Finished" : "Searching"));
    fill(this.#notes, !SOLVERS.includes(result.method) && paragraphs(result.notes));
    this.#table.show(result.candidates, [h("th", "Move"), names.map(heading)], (move) => [
      h(
        "td",
        drawMove(move.move),
        move.line?.length > 1 && h("div.line", `then ${move.line.slice(1).join(", ")}`),
      ),
      number(move.score),
      cells(move),
    ]);
  }
}
