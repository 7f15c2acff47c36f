// The scoreboard and the score sheet.

import { fill, h, signed } from "./dom.js";
import { eventName, points } from "./events.js";
import { drawMove } from "./moves.js";

/**
 * `extras` go beside the names, as a clock does.
 * @param {Element} element @param {string[]} names @param {number[]} scores @param {number | null} [onTurn]
 * @param {Child[]} [extras]
 */
export function drawPlayers(element, names, scores, onTurn, extras = []) {
  const lines = names.map((name, seat) =>
    h(
      "div.player",
      { class: seat === onTurn && "on-turn" },
      h("span.name", name),
      extras[seat],
      h("span.points", points(scores[seat])),
    ),
  );
  fill(element, lines);
}

/**
 * Every point of a game has a row. A game that began from a position has `start`, the scores there.
 * @param {import("./events.js").SheetLine[]} events @param {string[]} players @param {number[]} [start]
 */
export function drawSheet(events, players, start = []) {
  /** @param {number} seat @param {Child} what @param {number} score @param {number} total */
  const row = (seat, what, score, total) =>
    h(
      "tr",
      { class: seat % 2 > 0 && "shaded", "data-seat": seat },
      h("td.who.name", players[seat]),
      h("td", what),
      h("td.number.muted", signed(score)),
      h("td.number", h("strong", points(total))),
    );
  const carried = start.map(
    (score, seat) => score !== 0 && row(seat, h("span.muted", "so far"), score, score),
  );
  const rows = events.map((event) => {
    const name = eventName(event);
    return row(
      event.seat,
      name ? h("span.muted", name) : drawMove(event.move ?? ""),
      event.score,
      event.total,
    );
  });
  const head = h("tr", h("th", "Player"), h("th", "Move"), h("th.number", "Score"), h("th.number", "Total"));
  return h("table.sheet", h("thead", head), h("tbody", carried, rows));
}
