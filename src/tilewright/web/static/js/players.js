// The scoreboard.

import { fill, h } from "./dom.js";
import { points } from "./events.js";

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
