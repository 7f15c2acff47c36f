// The card of a review's turn: its verdict and reasons, and the move that was made among the best.

import { aboutPosition } from "./address.js";
import { fill, h, percent, signed } from "./dom.js";
import { eventName } from "./events.js";
import { Explanation } from "./explanation.js";
import { drawMove, MoveTable } from "./moves.js";
import { drawGrade, headline, remarks, slips } from "./verdicts.js";

/** @typedef {Api["Move"] & {equity?: number | null, win?: number | null, label?: string, name?: string | null}} Listed */

/**
 * The best few, the best in everyday words, and the move that was played.
 * @param {Api["RecordedTurn"]} turn @param {Api["RecordEvent"]} event @param {Api["ReviewedTurn"] | undefined} found
 * @returns {Listed[]}
 */
function listed(turn, event, found) {
  /** @type {Map<string, Listed>} */
  const moves = new Map(found?.choices.map((move) => [move.move, { ...move }]));
  if (found?.everyday)
    moves.set(found.everyday.move, {
      ...found.everyday,
      ...moves.get(found.everyday.move),
      label: "everyday",
    });
  const label = turn.withdrawn ? "came off" : turn.phonies.length ? "as a lost turn" : "played";
  const name = eventName(event);
  moves.set(turn.move, {
    ...turn.played,
    equity: found?.equity,
    win: found?.win,
    label: name ?? label,
    name,
  });
  return [...moves.values()];
}

export class TurnCard {
  retry = h("a.button", "Retry");
  #heading = h("header.row.spread");
  #reasons = h("div.reasons.stack.small", { tabindex: 0, role: "group", "aria-label": "Reasons" });
  /** @type {Api["ReviewedTurn"] | undefined} */
  #found;
  /** @type {AboutPosition} */
  #question = {};
  #why;

  /** @param {AbortSignal} signal @param {{point(move: Listed | null): unknown, play(move: Listed): unknown}} hooks */
  constructor(signal, hooks) {
    this.#why = new Explanation(signal);
    this.#why.element.tabIndex = 0;
    /** @type {MoveTable<Listed>} */
    this.choices = new MoveTable({ ...hooks, choose: () => this.#reveal() });
    const parts = [this.#heading, this.#reasons, this.choices.element, this.#why.element];
    this.element = h("section.card.flush.turn", { "aria-label": "This turn" }, parts);
  }

  /** Turn `at`, from 0; or past the last, how the game ended. @param {Api["ReviewedGame"]} opened @param {number} at */
  show({ record, review, is_kept: isKept }, at) {
    const { players, turns, events, final, resigned, lexicon } = record;
    const [turn, found] = [turns.at(at), review.turns.at(at)];
    this.#found = found;
    this.#question = aboutPosition({ ...final, ...turn?.position });
    const stop = resigned == null ? "The record ends here" : `${players[resigned]} resigned`;
    const end = final.ending_reason ? `The game is over: ${final.ending_reason}` : stop;
    const canRetry = isKept && found?.is_mistake && found.cause !== "challenge";
    const marks = [canRetry && this.retry, found?.proven && h("span.pill", "proven"), drawGrade(found)];
    const title = turn ? h("h2.name", `Turn ${turn.turn}: ${players[turn.seat]}`) : h("h2", end);
    fill(this.#heading, title, h("span.row", marks));

    const verdict = headline(found);
    fill(
      this.#reasons,
      turn && slips(record, turn.turn).map((text) => h("p.notice", text)),
      verdict && h("p.headline", verdict),
      turn && remarks(turn, found, lexicon).map((text) => h("p", text)),
      found?.explanation.map((text) => h("p.muted", text)),
    );
    const event = events.find((each) => each.move && each.turn === turn?.turn);
    this.#drawChoices(turn && event ? listed(turn, event, found) : [], found?.method === "static");
    this.#explain();
  }

  /** @param {Listed[]} moves @param {boolean} isStatic */
  #drawChoices(moves, isStatic) {
    const hint = "Spread is the expected gain in lead, from looking ahead";
    const headers = [
      h("th", "Move"),
      h("th.number", "Score"),
      isStatic ? h("th.number", "Equity") : h("th.number", { title: hint }, "Spread"),
      h("th.number", "Win"),
    ];
    this.choices.element.hidden = !moves.length;
    this.choices.show(moves, headers, (move) => [
      h("td", !move.name && drawMove(move.move), move.label && h("span.muted.small", ` ${move.label}`)),
      h("td.number", move.score),
      h("td.number", signed(move.equity, 1)),
      h("td.number", percent(move.win ?? null)),
    ]);
  }

  /** On a phone the reasons for a chosen move would be below the screen. */
  async #reveal() {
    await this.#explain();
    this.#why.element.scrollIntoView({ block: "nearest" });
  }

  /** A mistake's stored sentences tell of it and of the best move. Any other that is chosen is set beside the best. */
  async #explain() {
    const [found, chosen] = [this.#found, this.choices.chosen?.move];
    const isTold = !chosen || (found?.is_mistake && [found.move, found.best?.move].includes(chosen));
    if (!found?.best || isTold || (chosen === found.move && !found.grade)) return this.#why.hide();
    const rival = chosen === found.best.move ? found.choices[1]?.move : found.best.move;
    await this.#why.explain(this.#question, chosen, rival);
  }
}
