// The card of the line that is being followed: its score sheet, and the other moves tried at each turn.

import { action } from "../action.js";
import { button, fill, h, iconButton, sentence, signed } from "../dom.js";
import { kept } from "../kept.js";
import { drawMove } from "../moves.js";
import { centreChosen, drawEvent, drawHead, drawRow } from "../sheet.js";
import { childrenOf, pathOf, promoted, pruned } from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/** The line that was last shown, and the moves of the tree that it runs through. */
const followed = kept("line", { tree: "", path: [0] });

/** @param {number} seat @param {number} you @param {number} players */
export const seatName = (seat, you, players) =>
  seat === you ? "You" : players === 2 ? "Them" : `Player ${((seat - you + players) % players) + 1}`;

/**
 * A line has no challenges: an imported game's are passes and corrections there, but keep their names.
 * @param {Api["LineRow"]} row @param {import("./notebook.js").Node} node @param {number} mover
 * @returns {Parameters<typeof drawEvent>[0]}
 */
function asRecorded(row, { challenge }, mover) {
  if (row.kind === "pass" && challenge === "off") return { kind: "withdrawn" };
  if (row.kind === "pass" && challenge === "lost") return { kind: "pass", challenger: mover };
  if (row.kind === "correction" && challenge === "valid")
    return { kind: row.seat === mover ? "challenge_bonus" : "challenge_penalty" };
  return row;
}

export class LineCard {
  #sheet = h("div.scroll");
  #foot = h("footer.stack");
  back = iconButton("back", "Previous move", () => this.step(-1));
  forward = iconButton("next", "Next move", () => this.step(1));
  element = h("section.card.flush.variation", { "aria-label": "Line" }, this.#sheet, this.#foot);
  /** The nodes of the line. It outlasts going back, so that going on returns to the same variation. @type {number[]} */
  #path = followed.value.path;
  /** @type {Notebook | undefined} */
  #notebook;
  #go;
  #change;

  /** @param {(at: number) => unknown} go @param {(notebook: Notebook) => unknown} change */
  constructor(go, change) {
    this.#go = go;
    this.#change = change;
  }

  /** The node at the far end of the line to show. @param {Notebook} notebook */
  aim(notebook) {
    const tree = notebook.nodes.map(({ depth, move }) => `${depth} ${move}`).join();
    const isSameTree = this.#notebook
      ? notebook.nodes === this.#notebook.nodes
      : tree === followed.value.tree;
    if (!(isSameTree && this.#path.includes(notebook.at))) this.#path = pathOf(notebook);
    followed.set({ tree, path: this.#path });
    this.#notebook = notebook;
    this.back.disabled = notebook.at === 0;
    this.forward.disabled = notebook.at === this.#path.at(-1);
    return this.#path[this.#path.length - 1];
  }

  /** @param {number} steps */
  step(steps) {
    const from = this.#path.indexOf(this.#notebook?.at ?? 0);
    const to = Math.max(0, Math.min(this.#path.length - 1, from + steps));
    if (to !== from) this.#go(this.#path[to]);
  }

  /** @param {Notebook} notebook @param {Api["FollowedLine"]} line */
  show(notebook, line) {
    const { nodes, at } = notebook;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.classList.toggle("unused", nodes.length === 1);
    if (nodes.length === 1) {
      fill(this.#sheet, h("p.muted.help", "The moves that you play are listed here, with their variations."));
      fill(this.#foot);
      return;
    }
    const body = this.#path.map((_, step) => this.#drawStep(notebook, line, step));
    fill(this.#sheet, h("table.sheet", drawHead(h("span.unseen", "Player")), body));
    fill(
      this.#foot,
      line.problem &&
        h("p.notice.bad", `${nodes[this.#path[line.taken + 1]].move} cannot be played: ${line.problem}`),
      h("p.small", this.#result(notebook, line)),
      at > 0 &&
        h(
          "div.row.even",
          at !== nodes[at].depth && button("Make main", () => this.#change(promoted(notebook))),
          button(
            "Delete",
            action(() => this.#change(pruned(notebook))),
            { title: "This move and all that follow it" },
          ),
        ),
    );
    centreChosen(this.#sheet);
    const shown = this.#sheet.querySelector("[aria-current]");
    if (hadFocus && shown instanceof HTMLElement) shown.focus({ preventScroll: true });
  }

  /** @param {Notebook} notebook @param {Api["FollowedLine"]} line @param {number} step */
  #drawStep(notebook, line, step) {
    const { nodes, at, you } = notebook;
    const index = this.#path[step];
    const players = line.start_scores.length;
    /** @param {number} node @param {Child} label */
    const to = (node, label) =>
      h(
        "button.step",
        { type: "button", "aria-current": node === at ? "step" : null, onclick: () => this.#go(node) },
        label,
      );
    /** @param {number} seat @param {Child} what @param {number | null} score @param {number | null} total */
    const row = (seat, what, score, total) =>
      drawRow(seatName(seat, you, players), { seat, what, score, total });
    const chosen = { class: index === at && "chosen" };
    if (step === 0) {
      const starts = line.start_scores.map((total, seat) => row(seat, !seat && to(0, "Start"), null, total));
      return h("tbody", chosen, starts);
    }
    const rows = line.rows
      .filter((each) => each.step === step)
      .map((each) => {
        const drawn = drawEvent(asRecorded(each, nodes[index], (step - 1) % players));
        const what = each.move ? to(index, [drawn, each.invalid.length > 0 && "*"]) : drawn;
        return row(each.seat, what, each.score, each.total);
      });
    const untaken = row((step - 1) % players, to(index, h("s", drawMove(nodes[index].move))), null, null);
    const others = childrenOf(nodes, this.#path[step - 1]).filter((other) => other !== index);
    const choices = others.map((other) => to(other, drawMove(nodes[other].move)));
    return h(
      "tbody",
      chosen,
      rows.length ? rows : untaken,
      others.length > 0 && h("tr.others", h("td.who", "or"), h("td", { colspan: 3 }, choices)),
    );
  }

  /** @param {Notebook} notebook @param {Api["FollowedLine"]} line */
  #result({ you }, { rows, start_scores: starts }) {
    const totals = starts.map((start, seat) => rows.findLast((row) => row.seat === seat)?.total ?? start);
    /** @param {number[]} scores */
    const lead = (scores) => scores[you] - Math.max(...scores.toSpliced(you, 1));
    const end = lead(totals);
    const standing = end ? `you ${end > 0 ? "lead" : "trail"} by ${Math.abs(end)}` : "the scores are level";
    return sentence(`at the end ${standing}: ${signed(end - lead(starts))} over the line.`);
  }
}
