// What is said of the move that is pointed at: its sums, the replies to it, and which draws win.

import { action } from "../action.js";
import { ask, newest, refusal } from "../api.js";
import { button, count, fill, h, isTouch, percent, sentence } from "../dom.js";
import { Explanation } from "../explanation.js";
import { kept } from "../kept.js";
import { drawMove, drawSums, preview } from "../moves.js";
import { drawDraws } from "./draws.js";

/** @typedef {Api["ListedMove"] | Api["Candidate"]} Listed */

const HINT = isTouch
  ? "Tap a move to see it on the board."
  : "Point at a move to see it on the board. Double-click to play it.";
const LANES_NAMED = 2;
const settings = kept("replies", { areShown: false }, { lasting: true });

/** @param {Api["ReplyMap"]} replies */
function tellOfReplies({ racks, exact, score, bingos, lanes }) {
  if (!racks) return "This move ends the game, so there is no reply.";
  if (exact) return `The rack is known. Its reply of most equity scores ${score}, on the marked squares.`;
  const busiest = lanes.slice(0, LANES_NAMED).map(({ lane }) => lane);
  return [
    `Over ${count(racks, "rack")}, the reply scores about ${score.toFixed(0)} and is a bingo ${percent(bingos, 0)} of the time`,
    busiest.length > 0 && `, with most points from ${busiest.join(" and ")}`,
    ". Each square gives the percentage of replies that cover it.",
  ];
}

export class CandidateCard {
  element = h("footer.stack.detail", { role: "group", "aria-label": "This move" });
  #about = h("div");
  #tools = h("div.row.wrap");
  #more = h("div.stack.scroll", { tabindex: 0, role: "group", "aria-label": "More about this move" });
  #replies = h("p.small.replies");
  #toggle = button("Replies", () => this.#switchReplies(), {
    title: "Show where the next player's replies land",
  });
  #play = button(
    "Play",
    action(() => this.#move && this.#hooks.play([this.#move.move])),
  );
  #follow = button(
    "Step through",
    action(() => this.#hooks.play(this.#line)),
    { title: "Add the whole line" },
  );
  /** A phone has room for the words only on request. */
  #unfold = button("Why", () => this.#switchWords(), { class: "on-phone", "aria-expanded": false });
  #drop = button("Remove", () => this.#move && this.#hooks.drop(this.#move.move), { class: "quiet" });
  /** @type {Listed | null} */
  #move = null;
  /** @type {AboutPosition} */
  #question = {};
  /** @type {Map<string, Api["ReplyMap"]>} */
  #known = new Map();
  #asked = "";
  /** @type {string | null | undefined} */
  #rival;
  #board;
  #signal;
  #hooks;
  #why;

  /**
   * @param {import("../board.js").Board} board @param {AbortSignal} signal
   * @param {{play(line: string[]): unknown, drop(move: string): unknown, isOwn(move: string): boolean}} hooks
   */
  constructor(board, signal, hooks) {
    this.#board = board;
    this.#signal = newest(signal);
    this.#hooks = hooks;
    this.#why = new Explanation(signal);
    fill(this.#tools, this.#play, this.#follow, this.#toggle, this.#unfold, this.#drop);
    fill(this.element, this.#about, this.#tools, this.#more);
  }

  /** @param {AboutPosition} question */
  reset(question) {
    this.#question = question;
    this.#known.clear();
    this.show(null);
  }

  /** With a `rival`, which may be null, the move is explained beside it. @param {Listed | null} move @param {string | null} [rival] */
  show(move, rival) {
    const board = this.#board;
    this.#move = move;
    this.#rival = rival;
    if (move || !board.state.draft.length) preview(board, move);
    else board.set({ preview: [] });
    fill(
      this.#about,
      move ? [drawMove(move.move), ` for ${move.score}`, drawSums(move)] : h("p.muted.small", HINT),
    );
    this.#tools.hidden = !move;
    this.#follow.hidden = this.#line.length < 2;
    this.#drop.hidden = !(move && this.#hooks.isOwn(move.move));
    const draws = move && "draws" in move && move.draws.length > 0 && drawDraws(move);
    const isExplained = move && rival !== undefined;
    if (isExplained) this.#why.explain(this.#question, move.move, rival);
    fill(
      this.#more,
      move && settings.value.areShown && this.#replies,
      draws,
      isExplained && this.#why.element,
    );
    this.#more.hidden = !this.#more.childElementCount;
    this.#showReplies();
  }

  get #line() {
    return this.#move && "line" in this.#move ? this.#move.line : [];
  }

  #switchWords() {
    this.#unfold.ariaExpanded = `${this.element.classList.toggle("unfolded")}`;
  }

  #switchReplies() {
    settings.set({ areShown: !settings.value.areShown });
    this.show(this.#move, this.#rival);
  }

  async #showReplies() {
    const { areShown } = settings.value;
    const move = (areShown && this.#move?.move) || "";
    this.#toggle.ariaPressed = `${areShown}`;
    if (move === this.#asked) return;
    this.#asked = move;
    const signal = this.#signal();
    this.#board.set({ heat: null });
    if (!move) return;
    fill(this.#replies, h("span.muted.busy", "Trying racks"));
    const found =
      this.#known.get(move) ??
      (await ask("POST /replies", { body: { ...this.#question, move }, signal }).catch(
        refusal((text) => fill(this.#replies, sentence(text))),
      ));
    if (!found) return;
    this.#known.set(move, found);
    this.#board.set({ heat: found.heat });
    fill(this.#replies, tellOfReplies(found));
  }
}
