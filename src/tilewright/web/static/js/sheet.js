// Score sheets. Every point of a game has a row, so on every page the rows add up to the scores.

import { h, signed } from "./dom.js";
import { eventName, points } from "./events.js";
import { drawMove } from "./moves.js";

/** @typedef {{seat: number, what: Child, score?: number | null, total?: number | null}} Row */

/** @param {string} name @param {Row} row @param {Attributes} [attributes] @param {Child} [more] further cells */
export const drawRow = (name, { seat, what, score, total }, attributes = {}, more = null) =>
  h(
    "tr",
    { "data-seat": seat, ...attributes },
    h("td.who.name", name),
    h("td", what),
    h("td.number.muted", score != null && signed(score)),
    h("td.number", h("strong", total != null && points(total))),
    more,
  );

/** @param {Child} player the first column's heading */
export const drawHead = (player) =>
  h("thead", h("tr", h("th", player), h("th", "Move"), h("th.number", "Score"), h("th.number", "Total")));

/** An event's name, or else its move. @param {Parameters<typeof eventName>[0]} event */
export function drawEvent(event) {
  const name = eventName(event);
  return name ? h("span.muted.small", name) : drawMove(event.move ?? "");
}

/** The scores that a game began with. @param {number[]} scores @returns {Row[]} */
const carried = (scores) =>
  scores.flatMap((score, seat) =>
    score ? { seat, what: drawEvent({ kind: "start" }), score, total: score } : [],
  );

/** @param {number | null} seat @returns {Row[]} */
const resignation = (seat) => (seat == null ? [] : [{ seat, what: drawEvent({ kind: "resignation" }) }]);

/** The sheet of a game against the engine. @param {Api["Game"]} game */
export function drawSheet({ history, players, start_scores: start, resigned, seat }) {
  const events = history.map((event) => ({ ...event, what: drawEvent(event) }));
  const rows = [...carried(start), ...events, ...resignation(resigned ? seat : null)].map((row) =>
    drawRow(players[row.seat], row, { class: row.seat % 2 > 0 && "shaded" }),
  );
  return h("table.sheet", drawHead("Player"), h("tbody", rows));
}

/** What is doubtful in a recorded turn. @param {Api["RecordedTurn"]} turn */
const marks = ({ phonies, unlisted, score, played }) => [
  phonies.length > 0 && "*",
  unlisted.length > 0 && h("span.muted.small", " unlisted"),
  score !== played.score && [" ", h("span.pill.warn", `scores ${played.score}`)],
];

/**
 * The rows of a recorded game, each of which leads by `go` to its turn. Turns count from 0.
 * @param {Api["Record"]} record @param {number} at the one shown @param {(at: number) => unknown} go
 * @param {(at: number) => Child} [note] what a further column says of a turn
 */
export function drawRecord({ players, turns, events, start_scores: start, resigned }, at, go, note) {
  /** @param {Row} row @param {number} turn */
  const draw = (row, turn, isTurn = false, isWrong = false) =>
    drawRow(
      players[row.seat],
      row,
      {
        class: `${isTurn && turn === at ? "chosen" : ""} ${isWrong ? "wrong" : ""}`,
        onclick: () => go(turn),
      },
      note && h("td.number", isTurn && note(turn)),
    );
  const rows = events.map((event) => {
    const { seat, score, total, correction } = event;
    const turn = event.move ? turns[event.turn - 1] : null;
    const what = [drawEvent(event), turn && marks(turn)];
    const isWrong = turn !== null && turn.score !== turn.played.score;
    const corrected = { seat, what: drawEvent({ kind: "correction" }), score: correction, total };
    return [
      draw({ seat, what, score, total: total - correction }, event.turn - 1, turn !== null, isWrong),
      correction !== 0 && draw(corrected, event.turn - 1, false, true),
    ];
  });
  return [
    carried(start).map((row) => draw(row, 0)),
    rows,
    resignation(resigned).map((row) => draw(row, turns.length)),
  ];
}

/** Scroll `list`, and not the page, so that its chosen row is in the middle. @param {HTMLElement} list */
export function centreChosen(list) {
  const row = list.querySelector(".chosen") ?? list.querySelector("tr:last-child");
  if (!row) return;
  const { top, height } = row.getBoundingClientRect();
  list.scrollTop += top + height / 2 - list.getBoundingClientRect().top - list.clientHeight / 2;
}
