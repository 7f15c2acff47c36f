// The columns of the table of moves, for each way of ranking them.

import { h, percent, signed, svg } from "../dom.js";
import { points } from "../events.js";

/** @param {Child[]} content */
export const number = (...content) => h("td.number", content);
/** @param {number} figure */
export const tenths = (figure) => points(Number(figure.toFixed(1)) ? figure.toFixed(1) : "0.0");

/** A bar for a winning chance, with whiskers `margin` either side. @param {number | null} win @param {number | null} [margin] */
function meter(win, margin) {
  if (win == null) return null;
  /** @param {number} share */
  const at = (share) => `${100 * Math.min(1, Math.max(0, share))}%`;
  const [low, high] = [at(win - (margin ?? 0)), at(win + (margin ?? 0))];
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
    margin ? whiskers.map(([x1, x2, y1, y2]) => svg("line", { x1, x2, y1, y2 })) : null,
  );
}

/** @param {number | null} margin */
const plusOrMinus = (margin, scale = 1) =>
  margin != null && h("span.muted.small", ` ±${(scale * margin).toFixed(1)}`);
/** @param {Api["Candidate"]} move */
const proven = (move) => move.proven && h("span.pill", "proven");

/**
 * What follows a search's columns Move and Score.
 * @type {Record<Api["AnalysisLine"]["method"], {names: string[], cells(move: Api["Candidate"]): Child}>}
 */
export const SEARCHED = {
  static: {
    names: ["Equity"],
    cells: (move) => number(tenths(move.static_equity)),
  },
  simulation: {
    names: ["Win", "Spread"],
    cells: (move) => [
      number(percent(move.win), plusOrMinus(move.win_margin, 100), meter(move.win, move.win_margin)),
      number(tenths(move.spread), plusOrMinus(move.spread_margin)),
    ],
  },
  preendgame: {
    names: ["Win", "Spread", "Proof"],
    cells: (move) => [
      number(percent(move.win), meter(move.win)),
      number(signed(move.spread, 1)),
      number(proven(move)),
    ],
  },
  endgame: {
    names: ["Gain", "Proof"],
    cells: (move) => [number(h("strong", signed(move.value))), number(proven(move))],
  },
};
