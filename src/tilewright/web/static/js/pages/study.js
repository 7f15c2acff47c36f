// Anagram cards, the user's own mistakes, and fresh puzzles.

import { action } from "../action.js";
import { link } from "../address.js";
import { ask, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { mountCards } from "../decks.js";
import { button, empty, field, fill, h, segments, select, sentence } from "../dom.js";
import { PuzzleTable, startAfresh } from "../puzzle.js";

const TABS = { cards: "Cards", mistakes: "My mistakes", puzzles: "Puzzles" };
const KINDS = [
  ["bingo", "The only bingo"],
  ["best", "The best move"],
  ["endgame", "A winning endgame"],
];
const GRADES = [
  ["", "All"],
  ["true", "Medium and large"],
];

/** @param {Values} values */
const go = (values) => location.assign(link("study", values));

/** The page with no board. @param {HTMLElement} root @param {Child[]} parts */
function drawColumn(root, ...parts) {
  const column = h("div.column.stack.studying", h("h1.unseen", "Study"), parts);
  fill(root, column);
  return column;
}

/** @param {Api["NextMistake"]} found */
function drawNoMistake({ counts, me }) {
  const games = h("a.button.primary", { href: link("games") }, "My games");
  if (counts.total) return empty("flag", "Done for now", "Each comes back before you would forget it.");
  const why = me.length
    ? "Review your games, and their mistakes come here as puzzles."
    : "Add your games and say which player you are. Your mistakes then come here as puzzles.";
  return empty("flag", "No mistakes to retry", why, games);
}

/** @param {HTMLElement} root @param {HTMLElement} tabs @param {Visit} visit */
async function mountMistakes(root, tabs, { params, signal, remember }) {
  const own = { tab: "mistakes", serious: params.serious };
  const place = params.game ? { game: Number(params.game), turn: Number(params.turn) } : {};
  const found = await ask("GET /puzzles/mistake", { query: { ...place, serious: !!own.serious }, signal });
  const { puzzle, counts } = found;
  const settings = [
    h("p.muted.small", `${counts.due.toLocaleString("en")} due · ${counts.new.toLocaleString("en")} untried`),
    field(
      "Mistakes",
      select(GRADES, own.serious, (serious) => go({ ...own, serious })),
    ),
  ];
  if (!puzzle)
    return drawColumn(
      root,
      tabs,
      h("section.card", drawNoMistake(found), (counts.total > 0 || own.serious) && settings),
    );
  if (!params.game) startAfresh(puzzle);
  remember({ ...own, game: puzzle.address.game, turn: puzzle.address.turn });
  new PuzzleTable(puzzle, () => go(own), signal).mount(root, tabs, settings);
}

/** @param {HTMLElement} root @param {HTMLElement} tabs @param {Visit} visit */
async function mountPuzzles(root, tabs, visit) {
  const { params, options, signal, remember } = visit;
  const kind = /** @type {Api["PuzzleAddress"]["kind"] & ("bingo" | "best" | "endgame")} */ (
    params.kind ?? "bingo"
  );
  /** @type {Choices} */
  const choices = new Choices(options, params, () => go({ ...own, ...choices.value }));
  const own = { tab: "puzzles", kind, ...choices.value };
  const kinds = field(
    "Find",
    select(KINDS, kind, (chosen) => go({ ...own, kind: chosen })),
  );
  const settings = [kinds, h("div.row.wrap", choices.fields), choices.advice];
  const status = h("div", h("p.empty.busy", { role: "status" }, "Looking for one…"));
  drawColumn(root, tabs, h("section.card", status, settings));
  const query = { kind, ...choices.value, seed: params.seed ? Number(params.seed) : null };
  const retry = action(async () => void (await mountPuzzles(root, tabs, visit)));
  /** @param {string} text */
  const complain = (text) =>
    fill(status, empty("alert", "No puzzle", sentence(text), button("Try again", retry)));
  const puzzle = await ask("GET /puzzles/fresh", { query, signal }).catch(refusal(complain));
  if (!puzzle) return;
  remember({ ...own, seed: puzzle.address.seed });
  new PuzzleTable(puzzle, () => go(own), signal).mount(root, tabs, settings);
}

/** @param {HTMLElement} root @param {Visit} visit */
export function mount(root, visit) {
  const { game, tab: named = "" } = visit.params;
  const tab = /** @type {keyof typeof TABS} */ (
    game ? "mistakes" : Object.hasOwn(TABS, named) ? named : "cards"
  );
  const tabs = segments("What to study", TABS, tab, (chosen) => chosen === tab || go({ tab: chosen }));
  if (tab === "cards") return mountCards(drawColumn(root, tabs), visit);
  return (tab === "mistakes" ? mountMistakes : mountPuzzles)(root, tabs, visit);
}
