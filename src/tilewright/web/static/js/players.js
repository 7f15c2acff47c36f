// The scoreboard, and the names of what a score sheet holds besides moves.

import { fill, h } from "./dom.js";

export const EVENTS = {
  withdrawn: "challenged off",
  challenge_bonus: "challenge bonus",
  challenge_penalty: "failed challenge",
  end_points: "tiles left over",
  end_penalty: "tiles left over",
  time_penalty: "time penalty",
};

export function drawPlayers(element, names, scores, onTurn) {
  const line = (name, seat) =>
    h(
      "div.player",
      { class: seat === onTurn && "on-turn" },
      h("span.name", name),
      h("span.points", scores[seat]),
    );
  fill(element, names.map(line));
}
