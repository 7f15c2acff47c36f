// Bringing positions to the analysis board and taking them away: importing, sharing and saving.

import { action } from "../action.js";
import { addressed, link, present, readLink } from "../address.js";
import { ask, hasStatus, perform, refusal } from "../api.js";
import {
  button,
  confirmed,
  copyable,
  count,
  dialog,
  field,
  fill,
  h,
  iconButton,
  sentence,
  toast,
} from "../dom.js";
import { scoreLine } from "../events.js";
import { kept } from "../kept.js";
import {
  addressFor,
  boardText,
  lineQuestion,
  notebookOf,
  notebookOfRecord,
  readAddress,
} from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

const EXAMPLE = "15/15/15/5C9/5O9/5N9/5T9/3ZERDA7/5O9/5L9/5E9/15/15/15/15 AAGLNOS/ 50/64 0";
const CGP = /^[\s"'`]*((?:cgp\s+)?[^\s#>{/]+(?:\/[^\s/]+){2,}\s.*?)[\s"'`]*$/gm;
const LONGEST_TEXT = 5_000_000;

/** @param {string[]} warnings */
const warn = (warnings) => warnings.length > 0 && toast(warnings.join(". "), "warn");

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

/** A CGP that names no game is read by the rules in `use`, if it fits them. @param {string} cgp @param {Notebook} use */
async function fromCgp(cgp, { rules, lexicon, layout }) {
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
  warn([...position.warnings, ...(isNews ? [taken] : [])]);
  return notebookOf(position);
}

/** The whole game as a line; or where its moves do not lead to its last position, only that. @param {Blob | string} content */
async function fromRecord(content) {
  const record = await ask("POST /record", { content });
  const notebook = notebookOfRecord(record);
  const { position, problem } = await ask("POST /line", { body: lineQuestion(notebook) });
  const isWhole = !problem && boardText(position.board) === boardText(record.final.board);
  warn(
    isWhole
      ? record.warnings.slice(0, 1)
      : ["the game's moves do not follow one another, so only its end is shown"],
  );
  return isWhole ? notebook : notebookOf(record.final);
}

/** @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.slice(0, LONGEST_TEXT).arrayBuffer());
  const wide = { 65534: "utf-16le", 65279: "utf-16be" }[bytes[0] * 256 + bytes[1]];
  const text = new TextDecoder(wide).decode(bytes);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** A link, a CGP or a game, typed or in a file. @param {File | string} given @param {Notebook} shown */
export async function imported(given, shown) {
  const text = typeof given === "string" ? given : await textOf(given);
  if (!text.trim())
    throw new Error(given === text ? "paste a position or a game, or choose a file" : "the file is empty");
  if (/^\s*(>|#player1|\{)/m.test(text)) return fromRecord(given);
  const hash = text.match(/#\/analyse\?[^\s"<>]+/)?.[0];
  if (hash) return fromAddress(readLink(hash).params);
  const lines = [...text.matchAll(CGP)];
  if (!lines.length && given !== text) return fromRecord(given);
  const notebook = await fromCgp(
    lines.length > 1 || /^\s*#/m.test(text)
      ? (lines[0]?.[1] ?? text)
      : text.trim().replace(/^(["'`])(.*)\1$/s, "$2"),
    shown,
  );
  if (lines.length > 1) warn([`there are ${count(lines.length, "position")}, and this is the first`]);
  return notebook;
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

/** @param {Notebook} notebook @param {string} cgp that of the position that is shown */
export async function openShare(notebook, cgp) {
  const { token } = await ask("GET /access");
  const address = new URL(link("analyse", addressFor(notebook)), location.href);
  address.search = `${present({ token })}`;
  dialog("Share this position", [
    copyable("Link", address.href),
    h(
      "p.muted.small",
      "The link keeps the rules and every variation.",
      token && " It holds this server's token, so whoever has it can use the whole app.",
    ),
    copyable("CGP", cgp),
    /\srules\s/.test(cgp) &&
      h("p.notice", "A CGP cannot hold these rules: choose them before you import it."),
  ]);
}

/** Each saved position as this browser last saved or opened it. */
const seen = kept("saved", /** @type {Record<string, {revision: number, address: string}>} */ ({}), {
  lasting: true,
});
/** @param {Notebook} notebook */
const savedForm = (notebook) => `${present(addressFor(notebook))}`;

/** @param {Notebook} notebook */
export const isSaved = (notebook) => seen.value[`${notebook.name}`]?.address === savedForm(notebook);

/** @param {Notebook} notebook @param {string} cgp @param {(name: string) => unknown} named */
export function openSave(notebook, cgp, named) {
  const input = h("input", {
    value: notebook.name,
    placeholder: "Such as the opponent's",
    required: true,
    maxlength: 100,
  });
  const address = savedForm(notebook);
  dialog("Save this position", field("Name", input), "Save", async () => {
    const name = input.value.trim();
    /** @param {number | undefined} revision */
    const save = (revision) => perform("POST /saved", { body: { name, cgp, address, revision } });
    const saved = await save(name === notebook.name ? seen.value[name]?.revision : 0).catch(async (error) => {
      if (!hasStatus(error, 409)) throw error;
      if (!(await confirmed(`Replace ${name}?`, "Replace", sentence(`${error.message}.`)))) return null;
      const { positions } = await ask("GET /saved");
      return save(positions.find((each) => each.name === name)?.revision);
    });
    if (!saved) return false;
    seen.set({ [name]: { revision: saved.revision, address } });
    named(name);
    toast(`Saved as ${name}.`);
  });
}

/** @param {(notebook: Notebook) => unknown} take */
export async function openSaved(take) {
  const { positions } = await ask("GET /saved");
  const problem = h("p.notice.bad", { role: "alert" });
  const rows = positions.map(({ name, revision, updated, cgp, address }) => {
    const open = action(async () => {
      const notebook = await fromAddress(readLink(`#/analyse?${address}`).params).catch(
        refusal((text) => fill(problem, sentence(text))),
      );
      if (!notebook) return;
      seen.set({ [name]: { revision, address: savedForm(notebook) } });
      box.close();
      take({ ...notebook, name });
    });
    const forget = action(async () => {
      if (!(await confirmed(`Delete ${name}?`, "Delete"))) return;
      await perform("DELETE /saved", { query: { name } }).catch((error) => {
        if (!hasStatus(error, 404)) throw error;
      });
      seen.set({ [name]: undefined });
      row.remove();
    });
    const [, racks = "", scores = ""] = cgp.split(" ");
    const day = new Date(updated).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    const about = [racks.split("/")[0], scoreLine(scores.split("/").map(Number)), day]
      .filter(Boolean)
      .join(" · ");
    const row = h(
      "div.row",
      h("button.link.name", { type: "button", onclick: open }, name),
      h("span.muted.small.number", about),
      iconButton("close", `Delete ${name}`, forget),
    );
    return /** @type {HTMLElement} */ (row);
  });
  const none = h("p.muted", "Nothing is saved yet. Save keeps a position under a name, with its variations.");
  const box = dialog("Saved positions", [rows.length ? h("div.list.saved", rows) : none, problem]);
}
