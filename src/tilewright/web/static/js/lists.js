// The dialog for adding and removing word lists, and for setting the defaults.

import { action } from "./action.js";
import { ask, perform, remove } from "./api.js";
import { button, confirmed, count, dialog, field, h, iconButton, select, sentence, toast } from "./dom.js";
import { keepNewGame } from "./kept.js";

export const AFTER_A_WORD = [
  ["", "Work it out"],
  ["true", "A definition"],
  ["false", "More words"],
];
const LEAVE_FILE = /\.(klv2?|leaves)(\.gz)?$/i;

/** @param {Api["Options"]} options */
export async function reloadOptions(options) {
  Object.assign(options, await ask("GET /options"));
}

/** @param {string} filename */
const nameFor = (filename) =>
  filename
    .replace(/\..*/, "")
    .replace(/[^\p{L}\d+-]+/gu, "-")
    .slice(0, 40)
    .replace(/^[+-]+|-+$/g, "");

/** @param {Api["AddedList"]} added */
function tellOf(added) {
  const outcome = `Added ${count(added.words, "word")} as ${added.name}, for the ${added.tiles} tiles.`;
  const respelled = Object.entries(added.respelled_examples).map(([entry, word]) => `${entry} as ${word}`);
  const details = [
    respelled.length > 0 && `Respelled ${count(added.respelled, "word")}, such as ${respelled.join(", ")}.`,
    sentence(added.skipped),
    Object.entries(added.skipped_examples).map(([why, entries]) => `${sentence(why)}: ${entries.join(", ")}`),
  ]
    .flat()
    .filter(Boolean);
  if (!(added.warnings.length || respelled.length)) return toast(`${outcome} ${sentence(added.skipped)}`);
  dialog(added.warnings.length ? "Check this word list" : "The word list is added", [
    h("p", outcome),
    added.warnings.map((text) => h("p.notice", sentence(text))),
    details.map((text) => h("p.muted.small", text)),
  ]);
}

/** @typedef {import("./choices.js").Choice} Choice */

/**
 * @param {Api["WordList"]} list @param {Api["Options"]} options @param {Choice} chosen
 * @param {(lexicon: string) => unknown} choose
 */
function drawOwn(list, options, chosen, choose) {
  const onclick = action(async () => {
    if (!(await confirmed(`Remove the word list ${list.name}?`, "Remove"))) return;
    await remove("DELETE /lexicons/{name}", { name: list.name });
    await reloadOptions(options);
    row.remove();
    if (list.name === chosen.lexicon) chosen.lexicon = "english";
    choose(chosen.lexicon);
  });
  const about = h("span.muted", list.problem || `${count(list.words, "word")}, ${list.tiles}`);
  const row = h(
    "div.row.spread",
    h("strong.name", list.name),
    about,
    iconButton("close", `Remove ${list.name}`, onclick),
  );
  return row;
}

/** @param {Api["Options"]} options @param {Choice} choice */
function drawDefault(options, { rules, lexicon }) {
  const isDefault = rules === options.defaults.rules && lexicon === options.defaults.lexicon;
  if (isDefault || rules.includes("=") || lexicon.includes("@")) return null;
  const keep = action(async () => {
    options.defaults = await perform("PUT /defaults", { body: { rules, lexicon } });
    keepNewGame({ rules, lexicon });
    control.replaceWith(h("p.muted.small", `The app and the commands start with ${lexicon} and ${rules}.`));
  });
  const control = button(`Always start with ${lexicon} and ${rules}`, keep, { class: "quiet" });
  return control;
}

/**
 * `value` has the rules and the list now chosen, and `choose` is given the name of the list to go on with.
 * @param {Api["Options"]} options @param {Choice} value @param {(lexicon: string) => unknown} choose
 */
export function manageLists(options, value, choose) {
  const chosen = { ...value };
  const name = h("input", { required: true, maxlength: 40 });
  const onchange = () => {
    const filename = file.files?.[0]?.name ?? "";
    name.value = LEAVE_FILE.test(filename) ? chosen.lexicon : nameFor(filename);
  };
  const file = h("input", { type: "file", required: true, onchange });
  const languages = options.languages.map((language) => [language, sentence(language)]);
  const language = select([["", "As the rules, or its name"], ...languages], "");
  const encoding = h("input", { placeholder: "Work it out", maxlength: 40 });
  const definitions = select(AFTER_A_WORD, "");
  const skipLines = h("input", { type: "number", min: 0, placeholder: "Work it out" });
  const skipNames = h("input", { type: "checkbox" });
  const content = [
    h("p.muted", "A word a line, or a .kwg or .dawg file. A .klv2 file gives leave values to a list."),
    field("File", file),
    h("div.row", field("Name", name), field("Language", language)),
    h("label.row", skipNames, "Leave out names and abbreviations"),
    h(
      "details",
      h("summary.muted", "How the file is written"),
      h(
        "div.row.wrap",
        field("Encoding", encoding),
        field("After each word", definitions),
        field("Lines to skip", skipLines),
      ),
    ),
    options.lexicons.filter((list) => !list.bundled).map((list) => drawOwn(list, options, chosen, choose)),
    drawDefault(options, chosen),
  ];

  /** @param {File} content */
  async function addLeaves(content) {
    const query = { filename: content.name, rules: name.value === chosen.lexicon ? chosen.rules : null };
    const { note } = await perform("PUT /lexicons/{name}/leaves", {
      path: { name: name.value },
      query,
      content,
    });
    toast(note || `Installed the leave values for ${name.value}.`, note ? "warn" : "good");
    choose(name.value);
  }

  dialog("Add a word list", content, "Add", async () => {
    const [content] = file.files ?? [];
    if (LEAVE_FILE.test(content.name)) return addLeaves(content);
    await reloadOptions(options);
    const old = options.lexicons.find((list) => list.name.toLowerCase() === name.value.toLowerCase());
    const loss = "Its words, and any edits to them, are lost.";
    if (old && !old.bundled && !(await confirmed(`Replace your word list ${old.name}?`, "Replace", loss)))
      return false;
    const hasWordfeud =
      ["", "english"].includes(language.value) || options.rules.includes(`wordfeud-${language.value}`);
    const game = chosen.rules.startsWith("wordfeud") && hasWordfeud ? "wordfeud" : null;
    const query = {
      filename: content.name,
      rules: language.value || chosen.rules === "classic" ? game : chosen.rules,
      language: language.value,
      encoding: encoding.value.trim(),
      definitions: definitions.value ? definitions.value === "true" : null,
      skip_lines: skipLines.value ? skipLines.valueAsNumber : null,
      skip_names: skipNames.checked,
    };
    const added = await perform("PUT /lexicons/{name}", { path: { name: name.value }, query, content });
    await reloadOptions(options);
    tellOf(added);
    choose(added.name);
  });
}
