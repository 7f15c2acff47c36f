// A player's trends: figures, the mistake index over time, and where it comes from.

import { link } from "./address.js";
import { count, h, signed, svg } from "./dom.js";

/** The plot's own units; it is stretched to its place. */
const [WIDTH, HEIGHT] = [1000, 100];
const CROWDED = 150;

/** @param {string} date */
export const dayName = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, {
    day: "numeric",
    month: "short",
    year: "numeric",
  });

/** A dot for each game, which leads to its review, and the running mean. @param {Api["GamePoint"][]} points */
function drawPlot(points) {
  const top = 2 * Math.ceil(points.reduce((most, each) => Math.max(most, each.mistake_index), 1) / 2);
  /** @param {number} place @param {number} index */
  const at = (place, index) =>
    `${((WIDTH * place) / (points.length - 1)).toFixed(1)} ${(HEIGHT * (1 - index / top)).toFixed(1)}`;
  const [first, last] = [points[0], points[points.length - 1]];
  const caption = h("span");
  /** @param {MouseEvent} event */
  const pointedAt = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    return points[
      Math.max(
        0,
        Math.min(points.length - 1, Math.round(((points.length - 1) * (event.clientX - left)) / width)),
      )
    ];
  };
  /** @type {SVGElement} */
  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `The mistake index of ${count(points.length, "game")}. Its running mean is now ${last.running_mean}.`,
      class: points.length > CROWDED && "crowded",
      onpointermove: (event) => {
        const { date, mistake_index: index, judged, turns } = pointedAt(event);
        caption.textContent = `${dayName(date)}: ${index.toFixed(1)} in ${judged} of ${count(turns, "turn")}`;
      },
      onpointerleave: () => caption.replaceChildren(),
      onclick: (event) => location.assign(link("review", { game: pointedAt(event).game })),
    },
    svg("path.rules", { d: [0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${WIDTH}`).join("") }),
    svg("path.dots", { d: points.map((each, place) => `M${at(place, each.mistake_index)}h0`).join("") }),
    svg("path.mean", { d: `M${points.map((each, place) => at(place, each.running_mean)).join("L")}` }),
  );
  return h(
    "div.trend-plot.muted.small",
    h(
      "div.levels-of",
      { "aria-hidden": true },
      [top, top / 2, 0].map((level) => h("span", level)),
    ),
    plot,
    h("div.row.spread", h("span", dayName(first.date)), caption, h("span", dayName(last.date))),
  );
}

/** @param {string} title @param {Record<string, Api["Losses"]>} groups @param {Api["Trends"]} trends */
function drawBars(title, groups, { labels, reviewed }) {
  const most = Math.max(...Object.values(groups).map((each) => each.mistake_index)) || 1;
  const rows = Object.entries(groups).map(([key, { mistakes, mistake_index: index, win_loss: wins }]) => {
    const bar = h("div.bar");
    bar.style.setProperty("--share", `${index / most}`);
    return h(
      "tr",
      h("td", labels[key] ?? key),
      h("td.number.muted", mistakes.toLocaleString("en")),
      h("td.number.muted", `${((100 * wins) / reviewed.length).toFixed(1)}%`),
      h("td.number", (index / reviewed.length).toFixed(2)),
      h("td", bar),
    );
  });
  const head = h(
    "tr",
    h("th", title),
    h("th.number", "Times"),
    h("th.number", "Win"),
    h("th.number", "Index"),
    h("td"),
  );
  return h("table.losses", h("thead", head), h("tbody", rows));
}

/** @param {Api["Trends"]} trends */
function drawWordsMissed({ words_missed: words, word_count: total }) {
  const chips = Object.entries(words).map(([word, times]) =>
    h(
      "a.word.move",
      { href: link("words", { search: "hooks", text: word }) },
      word,
      times > 1 && h("small", `×${times}`),
    ),
  );
  const rest =
    total > chips.length && h("span.muted.small", `and ${(total - chips.length).toLocaleString("en")} more`);
  return total > 0 && [h("h3", "Words missed"), h("div.found.missed", chips, rest)];
}

/** @param {Api["Trends"]} trends */
export function drawTrends(trends) {
  const {
    wins,
    losses,
    ties,
    mean_score: score,
    mean_spread: spread,
    mistake_index: index,
    reviewed,
  } = trends;
  /** @param {string} label @param {Child} figure */
  const figure = (label, figure) => h("div", h("dt.muted.small", label), h("dd", figure));
  const figures = h(
    "dl.figures",
    figure(ties ? "Won–lost–tied" : "Won–lost", [wins, losses, ...(ties ? [ties] : [])].join("–")),
    figure("Mean score", score?.toFixed(0) ?? "–"),
    figure("Mean spread", signed(spread)),
    figure("Mistake index", index?.toFixed(2) ?? "–"),
  );
  const leftOut =
    trends.too_few_racks > 0 &&
    h(
      "p.muted",
      `No index for ${count(trends.too_few_racks, "game")}: it takes the racks of three quarters of this player’s turns.`,
    );
  if (!reviewed.length)
    return [figures, leftOut || h("p.muted", "Trends come with reviews."), drawWordsMissed(trends)];
  const [judged, turns] = /** @type {const} */ (["judged", "turns"]).map((key) =>
    reviewed.reduce((sum, each) => sum + each[key], 0).toLocaleString("en"),
  );
  const about =
    `${count(reviewed.length, "game")} reviewed, with ${judged} of ${turns} turns judged. A small mistake adds 0.2 to the ` +
    "index, a medium one 0.5 and a large one 1. The line is the mean of the last ten games. Win and Index are lost per game.";
  return [
    figures,
    leftOut,
    reviewed.length > 1 && [h("h3", "Mistake index over time"), drawPlot(reviewed)],
    h("div.pair", drawBars("Stage", trends.by_stage, trends), drawBars("Cause", trends.by_cause, trends)),
    h("p.muted.small", about),
    drawWordsMissed(trends),
  ];
}
