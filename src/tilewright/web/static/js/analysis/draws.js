// Which draws win, for a move of a pre-endgame.

import { count, h, percent, signed } from "../dom.js";

const OUTCOMES = ["Wins", "Likely wins", "Even", "Likely loses", "Loses"];

/** A chance is exactly 1 or 0 only where that is proven. @param {Api["BagDraw"]} draw */
const outcomeOf = ({ win }) => OUTCOMES[win === 1 ? 0 : win > 0.5 ? 1 : win === 0.5 ? 2 : win > 0 ? 3 : 4];

/** @param {Api["BagDraw"]} draw */
const drawChip = ({ tiles, left, chance, win, spread, proven }) =>
  h(
    "span.draw",
    { title: `${percent(chance)} of draws; spread ${proven ? "" : "about "}${signed(spread)}` },
    tiles || "nothing",
    left && h("span.muted", `(${left})`),
    win > 0 && win < 1 && h("small", percent(win, 0)),
  );

/**
 * The ways with the same tiles drawn, as one if they end alike. A sample of them proves nothing of the rest.
 * @param {Api["BagDraw"][]} ways @param {boolean} areAll @returns {Api["BagDraw"][]}
 */
function merged(ways, areAll) {
  const isAlike = ways.every((way) => outcomeOf(way) === outcomeOf(ways[0]));
  if (!isAlike || (Number.isInteger(ways[0].win) && !areAll)) return ways;
  const chance = ways.reduce((sum, way) => sum + way.chance, 0);
  /** @param {"win" | "spread"} key */
  const mean = (key) => ways.reduce((sum, way) => sum + way.chance * way[key], 0) / chance;
  const proven = ways.length === 1 && ways[0].proven;
  return [{ tiles: ways[0].tiles, left: "", chance, win: mean("win"), spread: mean("spread"), proven }];
}

/** @param {Api["Candidate"]} move */
export function drawDraws({ draws: ways, proven }) {
  const draws = [...Map.groupBy(ways, ({ tiles }) => tiles).values()].flatMap((same) => merged(same, proven));
  const sorted = draws.toSorted((one, other) => other.win - one.win || other.chance - one.chance);
  const lines = [...Map.groupBy(sorted, outcomeOf)].map(([name, group]) => {
    const share = group.length === draws.length ? 1 : group.reduce((sum, { chance }) => sum + chance, 0);
    const title = h("strong", name, h("span.muted", ` ${percent(share, 0)} of draws`));
    return h("div.draws", { role: "group", "aria-label": name }, title, group.map(drawChip));
  });
  const staying = draws.some(({ left }) => left) && " Tiles in brackets stay in the bag.";
  return [
    h("p.muted.small", `By what is drawn, over the ${count(ways.length, "way")} tried.`, staying),
    lines,
  ];
}
