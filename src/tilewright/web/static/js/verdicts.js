// What a review says of a turn and of a player, in words and as elements.

import { count, h, signed } from "./dom.js";
import { notInList } from "./events.js";

/** @typedef {Api["ReviewedTurn"]} Verdict */

const Z95 = 1.96;
const SHOWN_WORDS = 12;
/** @type {Record<string, string>} */
const CAUSES = {
  word: "a word not in everyday use",
  vision: "a common word not seen",
  leave: "the leave",
  board: "the board",
  endgame: "the endgame",
  phony: "a phony",
  challenge: "a challenge",
};
/** @type {Record<string, string>} */
const SKIPPED = {
  "no word list": "Not judged: there is no word list for these tiles. Add one under Word list.",
  "unknown rack": "Not judged: the record does not give the whole rack.",
  "failed challenge": "Not judged: the turn was lost to a failed challenge.",
  "no move to make": "Not judged: these rules leave no move to make.",
  "past a limit": "Not judged: the position is past the engine’s limits.",
};
/** @type {Record<string, string>} */
const MARKS = { small: "minor", medium: "warn", large: "bad" };

/** @param {Verdict | undefined} found */
export const markOf = (found) => MARKS[found?.grade ?? ""];

/** @param {Verdict | undefined} found */
export function drawGrade(found) {
  if (!found || found.skipped === "stopped") return "";
  if (!found.grade) return h("span.muted.small", found.skipped ?? "–");
  if (found.grade === "good") return h("span.muted.small", "good");
  return h("span.pill", { class: markOf(found) }, found.grade);
}

/** What a turn lost, in the unit that graded it, with its 95% interval. @param {Verdict} found */
function loss({ graded_by, win_loss, win_loss_error, equity_loss, equity_loss_error }) {
  const isWin = graded_by === "win";
  const [size, error] = isWin ? [win_loss, win_loss_error] : [equity_loss, equity_loss_error];
  /** @param {number} number */
  const figure = (number) => (isWin ? `${(100 * number).toFixed(1)}%` : `${Number(number.toFixed(1))}`);
  const unit = isWin ? "of winning chance" : size === 1 ? "point" : "points";
  return `${figure(size ?? 0)}${error ? ` ± ${figure(Z95 * error)}` : ""} ${unit}`;
}

/** The verdict in a sentence; null if there is none to give. @param {Verdict | undefined} found */
export function headline(found) {
  if (!found?.grade || found.grade === "best") return SKIPPED[found?.skipped ?? ""] ?? null;
  if (found.grade === "good") return `Not shown to be a mistake: it loses ${loss(found)}.`;
  const cause = found.blown_endgame ? "Blown endgame" : `Cause: ${CAUSES[found.cause ?? ""] ?? "unknown"}`;
  const doubt = found.method?.endsWith("endgame") && !found.proven ? " (not proven)" : "";
  return `${cause}. It loses ${loss(found)}${doubt}.`;
}

/**
 * What there is to say of a turn's words, and its notes.
 * @param {Api["RecordedTurn"]} turn @param {Verdict | undefined} found @param {string} lexicon
 */
export function remarks(turn, found, lexicon) {
  const bingos = found?.missed_bingos.slice(0, 3).map(({ move }) => move) ?? [];
  const challenges = found?.missed_challenge ?? [];
  return [
    turn.phonies.length > 0 && notInList(turn.phonies, lexicon),
    turn.withdrawn && "It was challenged, and came off the board.",
    turn.unlisted.length > 0 &&
      `Not in ${lexicon}, but perhaps in the game's own lexicon: ${turn.unlisted.join(", ")}`,
    challenges.length > 0 && `Not challenged, though a phony: ${challenges.join(", ")}`,
    bingos.length > 0 && `Missed: ${bingos.join(", ")}`,
    ...turn.notes.filter((note) => note !== "#unsuccessful-challenge"),
  ].flatMap((text) => (text ? [text] : []));
}

/** Where a record's figures for a turn are not the board's. @param {Api["Record"]} record @param {number} number */
export function slips({ turns, events }, number) {
  const { score, played } = turns[number - 1];
  const totals = events.filter(({ turn, correction }) => turn === number && correction);
  return [
    ...(score === played.score ? [] : [`Recorded as ${score}, but it scores ${played.score}`]),
    ...totals.map(
      (each) => `The total is recorded as ${each.total}, but adds up to ${each.total - each.correction}`,
    ),
  ].map((text) => `${text}. The record stands.`);
}

/** @param {Api["Totals"]} total */
export function drawTotals(total) {
  const { judged, grades } = total;
  const mistakes = ["large", "medium", "small"].flatMap((size) =>
    grades[size] ? `${grades[size]} ${size}` : [],
  );
  const causes = Object.entries(total.causes).map(([cause, times]) => `${cause}\u00a0${times}`);
  const words = Object.keys(total.words_missed);
  const more = words.length > SHOWN_WORDS ? ` and ${words.length - SHOWN_WORDS} more` : "";
  const lines = [
    ["Mistake index", judged ? `${total.mistake_index.toFixed(1)} in ${count(judged, "turn")}` : "–"],
    ["Mistakes", judged ? mistakes.join(", ") || "none" : "–"],
    ["Causes", causes.join(", ")],
    ["Best moves", judged ? `${total.best_moves} of ${judged}` : "–"],
    ["Bingos", judged ? `${total.bingos}, and ${total.missed_bingos} missed` : `${total.bingos}`],
    ["Luck", signed(total.luck)],
    ["Words missed", words.slice(0, SHOWN_WORDS).join(", ") + more],
  ];
  return h(
    "div.totals",
    h("h2.name", total.name),
    lines.map(
      ([label, value]) => value && h("div.row.spread.small", h("span.muted", label), h("span", value)),
    ),
  );
}
