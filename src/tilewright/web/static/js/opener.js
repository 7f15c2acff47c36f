// Opening a game to review: a file, a typed score sheet, or a finished game against the engine.

import { action } from "./action.js";
import { link } from "./address.js";
import { perform, refusal, send } from "./api.js";
import { Board } from "./board.js";
import { Choices } from "./choices.js";
import { button, dialog, empty, field, fill, h, sentence } from "./dom.js";
import { kept, withNewest } from "./kept.js";
import { drawMove, MoveTable, preview } from "./moves.js";
import { listPlayed } from "./played.js";

const EXAMPLE = "Ann vs Bob\nDINNVWY WINDY 32\nGALE 16\nexchange 3\n…";
const KEPT_WARNINGS = 20;

const typed = kept("score sheet", { text: "", rules: "", lexicon: "" }, { lasting: true });
/** What reading each game's file had to assume. The stored game no longer shows it. */
const assumed = kept("assumed", { entries: /** @type {[string, string[]][]} */ ([]) });
/** @param {number} game */
export const warningsOf = (game) => new Map(assumed.value.entries).get(`${game}`) ?? [];
/** @param {number | null} game @param {string[] | null} warnings null forgets them */
export const keepWarnings = (game, warnings) =>
  assumed.set({ entries: withNewest(assumed.value.entries, `${game}`, warnings, KEPT_WARNINGS) });

/**
 * Where a play of a sheet was, as the user says on the board; null if they give up.
 * @param {Api["SheetQuestion"]} question @returns {Promise<string | null>}
 */
function askSquare({ turn, written, choices, position }) {
  return new Promise((answer) => {
    const board = new Board();
    board.set({ rules: position.rules, tiles: position.board });
    /** @type {MoveTable<Api["Move"]>} */
    const table = new MoveTable({
      point: (move) => preview(board, move),
      play: () => box.querySelector("form")?.requestSubmit(),
    });
    table.show(choices, [h("th", "Play"), h("th.number", "Score")], (move) => [
      h("td", drawMove(move.move)),
      h("td.number", move.score),
    ]);
    table.choose(choices[0].move);
    const square = h("input", { maxlength: 3, pattern: "[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}" });
    const content = [
      h("p.muted", "It fits in several ways, and the later plays do not tell which."),
      board.element,
      h("div.scroll.squares", table.element),
      field("Or another square, such as 8D across or D8 down", square),
    ];
    const box = dialog(`Turn ${turn}: where was ${written}?`, content, "It was there", () =>
      answer(square.value || (table.chosen?.move ?? null)),
    );
    box.addEventListener("close", () => answer(null));
  });
}

/**
 * Add a game to the user's own, asking what a score sheet leaves open. Its number, or null if they give up.
 * @param {Blob | string} content @param {{rules?: string, lexicon?: string}} [setting]
 */
export async function openGame(content, setting = {}) {
  const name = content instanceof File ? content.name.slice(-300) : "";
  for (let answers = ""; ; ) {
    const query = { ...setting, name, answers };
    const { game, question, warnings } = await perform("POST /reviews", { content, query });
    if (!question) {
      keepWarnings(game, warnings);
      return game;
    }
    const play = await askSquare(question);
    if (!play) return null;
    answers += `${question.turn}=${play};`;
  }
}

/**
 * The number among the user's games of the one that an address names. A game against the engine is named by
 * 16 hex digits until it has one.
 * @param {string} game
 */
export async function numberOfGame(game) {
  if (/^\d{1,15}$/.test(game)) return Number(game);
  const record = await send("GET /games/{game}/gcg", { path: { game } });
  // Only a score sheet leaves a question to give up on.
  return /** @type {number} */ (await openGame(await record.text()));
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mountOpener(root, { options, signal }) {
  const played = await listPlayed("review", signal);
  const problem = h("p.notice.bad", { role: "alert" });
  /** @param {Blob | string} content @param {{rules?: string, lexicon?: string}} [setting] */
  async function opened(content, setting) {
    fill(problem);
    card.classList.add("busy");
    const game = await openGame(content, setting).catch(refusal((text) => fill(problem, sentence(text))));
    card.classList.remove("busy");
    if (game && setting) typed.set({ text: "" });
    if (game && !signal.aborted) location.assign(link("review", { game, turn: 1 }));
  }
  const open = action(opened);

  const take = async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await open(chosen);
    file.value = "";
  };
  const file = h("input", { type: "file", hidden: true, onchange: take });
  const choose = button("Choose a file", () => file.click(), { class: "primary large" });
  const zone = h(
    "div.drop",
    empty("file", "Open a GCG file or a score sheet", "Drop one here, or paste its text.", choose, file),
  );
  /** @param {DragEvent} event */
  const hover = (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, hover, { signal });
  /** @param {ClipboardEvent} event */
  const paste = ({ clipboardData, target }) => {
    const isField = target instanceof Element && target.closest("input, textarea");
    if (clipboardData && !isField) open(clipboardData.files[0] ?? clipboardData.getData("text"));
  };
  addEventListener("paste", paste, { signal });

  const isInstalled = options.lexicons.some((list) => list.name === typed.value.lexicon);
  /** @type {Choices} */
  const choices = new Choices(options, isInstalled ? typed.value : {}, () => typed.set(choices.value));
  /** @type {HTMLTextAreaElement} */
  const sheet = h("textarea", {
    rows: 7,
    placeholder: EXAMPLE,
    spellcheck: "false",
    autocapitalize: "characters",
    oninput: () => typed.set({ text: sheet.value }),
  });
  sheet.value = typed.value.text;
  // What was never chosen is left to the sheet's own heading, and a list that is only assumed calls no phonies.
  const setting = () => (typed.value.lexicon ? choices.value : {});
  const enter = h("a.button", { href: link("enter") }, "Enter a game on the board");
  const card = h(
    "div.card",
    zone,
    field(
      "Or type your score sheet: a word and its score on each line; racks and squares if you have them",
      sheet,
    ),
    h("div.row.wrap", choices.fields),
    choices.advice,
    h(
      "div.row.wrap",
      button("Review this sheet", () => open(sheet.value, setting())),
      enter,
    ),
    problem,
  );
  const header = h(
    "header",
    h("h1", "Review a game"),
    h("p.muted", "See each turn beside the best move, and why."),
  );
  fill(root, h("div.column.stack", header, card, played));
}
