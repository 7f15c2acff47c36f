// Bringing a position or a game to the analysis board: from a link, a CGP or a record, typed or in a file.

import { addressed, readLink } from "../address.js";
import { ask, hasStatus } from "../api.js";
import { button, count, dialog, field, h, sentence, toast } from "../dom.js";
import { numberOfGame } from "../opener.js";
import { boardText, lineQuestion, notebookOf, notebookOfRecord, readAddress } from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

const EXAMPLE = "15/15/15/5C9/5O9/5N9/5T9/3ZERDA7/5O9/5L9/5E9/15/15/15/15 AAGLNOS/ 50/64 0";

/** @param {string[]} warnings */
const warn = (warnings) => warnings.length > 0 && toast(warnings.map(sentence).join(". "), "warn");

/** @param {Visit["params"]} params @param {AbortSignal} [signal] */
export async function fromAddress(params, signal) {
  const position = await ask("POST /position", { body: addressed(params), signal });
  const [notebook, isWhole] = readAddress(position, params);
  warn([
    ...position.warnings,
    ...(isWhole ? [] : ["the link is damaged, so some of its moves are left out"]),
  ]);
  return notebook;
}

/**
 * A CGP that names no game is read by the rules in `use`, if it fits them.
 * @param {string} cgp @param {Notebook} use @param {string[]} doubts about the text that it was taken from
 */
async function fromCgp(cgp, { rules, lexicon, layout }, doubts) {
  const namesRules = /\s-?(ld|bdn|premiums)\s/.test(cgp);
  const own = { cgp, lexicon: namesRules || /\s-?lex\s/.test(cgp) ? null : lexicon };
  const isOpen = !namesRules && (own.lexicon || /\s-?rules\s/.test(cgp));
  /** @param {AboutPosition} body */
  const read = (body) => ask("POST /position", { body });
  const fitted =
    isOpen &&
    (await read({ ...own, rules, layout }).catch((error) => {
      if (!hasStatus(error, 422)) throw error;
    }));
  const position = fitted || (await read({ ...own, lexicon: isOpen ? null : own.lexicon }));
  const isNews = fitted && (rules !== "classic" || layout);
  const taken = `the CGP gives no rules, so it is read by ${position.rules.name}${layout ? " and your premiums" : ""}`;
  warn([...doubts, ...position.warnings, ...(isNews ? [taken] : [])]);
  return notebookOf(position);
}

/** A game as a line, and why that will not do, if so. @param {Api["Record"]} record @param {AbortSignal} [signal] */
async function asLine(record, signal) {
  const notebook = notebookOfRecord(record);
  const { position, problem } = await ask("POST /line", { body: lineQuestion(notebook), signal });
  const isReached = boardText(position.board) === boardText(record.final.board);
  return { notebook, problem: problem ?? (isReached ? null : "its moves do not lead to its end") };
}

/**
 * One of the user's games as a line, before a `turn`. The user has the seat `you`, or else that turn's.
 * @param {Visit["params"]} params @param {AbortSignal} signal
 */
export async function fromGame({ game: named = "", turn, you }, signal) {
  const game = await numberOfGame(named);
  const { record } = await ask("GET /reviews/{game}", { path: { game }, signal });
  const { notebook, problem } = await asLine(record, signal);
  const at = Math.max(0, Math.min(notebook.at, (Math.trunc(Number(turn)) || 1) - 1));
  const seat = Number(you) in record.players ? Number(you) : at % record.players.length;
  if (!problem) return { ...notebook, at, you: seat };
  warn([`only this turn of the game is shown: ${problem}`]);
  return notebookOf({ ...record.final, ...record.turns.at(at)?.position });
}

/** The whole game as a line; or where its moves do not lead to its last position, only that. @param {Blob | string} content */
async function fromRecord(content) {
  const record = await ask("POST /record", { content });
  const { notebook, problem } = await asLine(record);
  const [first, ...others] = record.warnings;
  const more = others.length ? [`Review has ${count(others.length, "more warning")} for this game`] : [];
  if (problem) warn([`only the game's end is shown: ${problem}`]);
  else if (first) warn([first, ...more]);
  return problem ? notebookOf(record.final) : notebook;
}

/** A link, a CGP or a game, typed or in a file. @param {File | string} content @param {Notebook} shown */
export async function imported(content, shown) {
  const { kind, text, warnings } = await ask("POST /import", { query: { rules: shown.rules }, content });
  if (text === null) return fromRecord(content);
  return kind === "link" ? fromAddress(readLink(text).params) : fromCgp(text, shown, warnings);
}

/** @param {(given: File | string) => unknown} take */
export function openImport(take) {
  const text = h("textarea", { rows: 4, placeholder: EXAMPLE, spellcheck: "false" });
  const file = h("input", { type: "file" });
  const example = button("Use the example", () => text.setRangeText(EXAMPLE, 0, text.value.length), {
    class: "quiet",
  });
  const content = [
    field("Paste a position (CGP), a link or a game (GCG)", text),
    example,
    field("Or open a file of one, or a screenshot", file),
  ];
  dialog("Import", content, "Import", () => take(file.files?.[0] ?? text.value));
}
