// One puzzle on the board: attempts at it, and its answer.

import { action } from "./action.js";
import { aboutPosition, addressOf, link } from "./address.js";
import { perform } from "./api.js";
import { Board } from "./board.js";
import { fromNow } from "./cards.js";
import { button, dialog, fill, h } from "./dom.js";
import { DRAFT_HINT, Draft } from "./draft.js";
import { chooseExchange } from "./exchange.js";
import { kept, withNewest } from "./kept.js";
import { drawMove, preview } from "./moves.js";
import { drawPlayers } from "./players.js";
import { drawUnseen, unseenSummary } from "./tiles.js";

/**
 * @typedef {object} Progress
 * @property {boolean} isTried whether the first attempt, which alone counts, has been made
 * @property {Api["Attempt"][]} attempts
 * @property {Api["PuzzleSolution"] | null} solution
 * @property {string | null} due
 */

/** @type {Progress} */
const UNTRIED = { isTried: false, attempts: [], solution: null, due: null };
const KEPT_PUZZLES = 20;
const tried = kept("puzzles", { entries: /** @type {[string, Progress][]} */ ([]) });

/** @param {Api["Puzzle"]} puzzle */
const keyOf = ({ address, position }) => JSON.stringify([address, position.cgp]);

/** @param {Api["Puzzle"]} puzzle @param {Progress | null} progress */
function keep(puzzle, progress) {
  tried.set({ entries: withNewest(tried.value.entries, keyOf(puzzle), progress, KEPT_PUZZLES) });
}

/** For one whose time has come again. @param {Api["Puzzle"]} puzzle */
export const startAfresh = (puzzle) => keep(puzzle, null);

/** @param {Pick<Api["Move"], "move" | "kind" | "score">} move */
const drawScored = ({ move, kind, score }) => [drawMove(move), kind === "play" && ` for ${score}`];

export class PuzzleTable {
  #board = new Board();
  #news = h("div.stack.news", { role: "status" });
  #actions = h("div.actions.turn-actions");
  #try = action((/** @type {Api["PlacedTile"][] | string | null} */ move) => this.#attempt(move));
  #check = button("Check", () => this.#try(this.#draft.placements), { class: "primary large main" });
  #puzzle;
  #next;
  #signal;
  /** @type {import("./draft.js").Hooks} */
  #hooks;
  /** @type {Draft} */
  #draft;

  /** @param {Api["Puzzle"]} puzzle @param {() => unknown} next @param {AbortSignal} signal */
  constructor(puzzle, next, signal) {
    this.#puzzle = puzzle;
    this.#next = action(next);
    this.#signal = signal;
    this.#hooks = {
      keep: "puzzle",
      submit: () => this.#progress.solution || this.#try(this.#draft.placements),
      change: () => {
        this.#check.disabled = !this.#draft.placements.length;
      },
    };
    this.#draft = new Draft(this.#board, signal, this.#hooks);
    this.#board.handler = this.#draft;
  }

  /** @param {HTMLElement} root @param {HTMLElement} tabs @param {Child} settings */
  mount(root, tabs, settings) {
    const { position, players } = this.#puzzle;
    const scores = h("section.card.scoreboard", { "aria-label": "Scores" });
    const names = position.scores.map((_, seat) => players[seat] ?? (seat ? "Opponent" : "You"));
    drawPlayers(scores, names, position.scores, 0);
    const keys = h("div.keys");
    drawUnseen(keys, position);
    const unseen = h(
      "section.card",
      { "aria-label": "Unseen tiles" },
      keys,
      h("p.muted.small", unseenSummary(position)),
    );
    const table = h(
      "div.table.puzzle",
      h("h1.unseen", "Study"),
      h("div.centre.stack", this.#board.element, this.#draft.element, this.#draft.verdict),
      h(
        "div.right.stack",
        h("div.first", tabs),
        h("div.card.near.controls", this.#news, this.#actions),
        scores,
      ),
      h("div.left.stack", unseen, h("section.card", { "aria-label": "Choices" }, settings)),
    );
    fill(root, table);
    this.#board.set({ rules: position.rules, tiles: position.board });
    this.#draft.reset(position, aboutPosition(position));
    this.#draw();
    tried.watch(() => this.#draw(), this.#signal);
  }

  get #place() {
    const { position } = this.#puzzle;
    return { ...addressOf(position), lexicon: position.lexicon };
  }

  get #progress() {
    return tried.value.entries.find(([key]) => key === keyOf(this.#puzzle))?.[1] ?? UNTRIED;
  }

  /** With no move it is given up. @param {Api["PlacedTile"][] | string | null} move */
  async #attempt(move) {
    const before = this.#progress;
    if (before.solution) return;
    this.#check.classList.add("busy");
    const body = { puzzle: this.#puzzle.address, move, is_first: !before.isTried };
    const { attempt, solution, due } = await perform("POST /puzzles/attempts", { body }).finally(() =>
      this.#check.classList.remove("busy"),
    );
    this.#draft.recall();
    const attempts = attempt ? [...before.attempts, attempt] : before.attempts;
    keep(this.#puzzle, { isTried: true, attempts, solution, due: due ?? before.due });
    if (solution)
      /** @type {HTMLElement | null} */ (this.#actions.firstElementChild)?.focus({ preventScroll: true });
  }

  #draw() {
    const { position, prompt, played, grade, address } = this.#puzzle;
    const { attempts, solution, due } = this.#progress;
    const last = attempts.at(-1);
    const held = Object.entries(position.unseen).map(([tile, number]) => tile.repeat(number));
    const lead = position.scores[0] - Math.max(...position.scores.slice(1));
    const standing = lead
      ? `You ${lead > 0 ? "lead" : "trail"} by ${Math.abs(lead)}`
      : "The scores are level";
    const tell = last && [h("strong", last.passed ? "Right. " : "No. "), last.comment];
    const best = solution && ["The best is ", drawScored(solution.best), "."];
    const task = address.kind === "endgame" ? `${standing}, against ${held.join("")}. Find a win.` : prompt;
    this.#hooks.hint =
      (last?.passed ? tell : best) ||
      tell ||
      (played ? [h("strong", "Find a better move"), " than ", drawScored(played), "."] : h("strong", task));
    if (!this.#draft.placements.length) fill(this.#draft.verdict, this.#hooks.hint);
    /** @param {Api["Move"]} move @param {Child} label */
    const shown = (move, label) =>
      h(
        "button.link",
        { type: "button", title: "Show it on the board", onclick: () => this.#show(move) },
        label,
      );
    fill(
      this.#news,
      h("h2", prompt),
      h(
        "p.muted",
        played && [shown(played, drawScored(played)), ` was a ${grade} mistake. `],
        `${standing}.`,
      ),
      !(solution || attempts.length) && h("p.muted.small", DRAFT_HINT),
      attempts.map(({ move, passed, comment }) =>
        h("p.notice", { class: passed ? "good" : "bad" }, shown(move, drawScored(move)), ": ", comment),
      ),
      solution && [
        h("p", "The best is ", shown(solution.best, drawScored(solution.best)), "."),
        solution.explanation.map((text) => h("p.small", text)),
        due && h("p.muted.small", `It comes back ${fromNow(due)}.`),
        h(
          "p.row",
          h("a", { href: link("analyse", this.#place) }, "Analyse"),
          played &&
            h(
              "a",
              { href: link("review", { game: address.game, turn: address.turn }) },
              "See it in the game",
            ),
        ),
      ],
    );
    fill(this.#actions, solution ? this.#afterwards() : this.#meanwhile());
    if (solution && !this.#draft.placements.length) this.#show(last?.passed ? last.move : solution.best);
  }

  /** @param {Api["Move"]} move */
  #show(move) {
    if (this.#draft.placements.length) this.#draft.recall();
    preview(this.#board, move);
  }

  #meanwhile() {
    const { position, can_exchange: canExchange } = this.#puzzle;
    const other = canExchange
      ? button("Exchange", () => chooseExchange(position, this.#try))
      : button("Pass", () => dialog("Answer with a pass?", [], "Pass", () => this.#try("pass")));
    return [this.#check, other, button("Give up", () => this.#try(null))];
  }

  #afterwards() {
    const again = action(() => {
      preview(this.#board, null);
      keep(this.#puzzle, { ...this.#progress, attempts: [], solution: null });
    });
    return [
      button("Next", this.#next, { class: "primary large main" }),
      h(
        "a.button",
        { href: link("play", this.#place), title: "Play on from here against the engine" },
        "Play out",
      ),
      button("Again", again),
    ];
  }
}
