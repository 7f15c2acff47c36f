// The dialog for adding and removing word lists, and for setting the defaults.

import { ask, send } from "./api.js";
import { button, count, dialog, field, h, iconButton, select, sentence, toast } from "./dom.js";

const AFTER_A_WORD = [
  ["", "Work it out"],
  ["true", "A definition"],
  ["false", "More words"],
];
const LEAVE_FILE = /\.(klv2?|leaves)(\.gz)?$/i;

export const pathOfList = (name) => `lexicons/${encodeURIComponent(name)}`;

export async function reloadOptions(options) {
  Object.assign(options, await ask("options"));
}

const nameFor = (filename) =>
  filename
    .replace(/\..*/, "")
    .replace(/[^\p{L}\d+-]+/gu, "-")
    .slice(0, 40)
    .replace(/^[+-]+|-+$/g, "");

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

function drawOwn(list, options, chosen, choose) {
  const remove = async () => {
    if (!confirm(`Remove the word list ${list.name}?`)) return;
    await send(pathOfList(list.name), { method: "DELETE" });
    await reloadOptions(options);
    row.remove();
    if (list.name === chosen.lexicon) chosen.lexicon = "english";
    choose(chosen.lexicon);
  };
  const about = h("span.muted", list.problem || `${count(list.words, "word")}, ${list.tiles}`);
  const row = h(
    "div.row.spread",
    h("strong.name", list.name),
    about,
    iconButton("close", `Remove ${list.name}`, remove),
  );
  return row;
}

function drawDefault(options, { rules, lexicon }) {
  const isDefault = rules === options.defaults.rules && lexicon === options.defaults.lexicon;
  if (isDefault || rules.includes("=") || lexicon.includes("@")) return null;
  const keep = async () => {
    options.defaults = await ask("defaults", { method: "PUT", body: { rules, lexicon } });
    const last = JSON.parse(localStorage.getItem("new game") ?? "{}");
    localStorage.setItem("new game", JSON.stringify({ ...last, rules, lexicon }));
    control.replaceWith(h("p.muted.small", `The app and the commands start with ${lexicon} and ${rules}.`));
  };
  const control = button(`Always start with ${lexicon} and ${rules}`, keep, { class: "quiet" });
  return control;
}

/** `value` has the rules and the list now chosen, and `choose` is given the name of the list to go on with. */
export function manageLists(options, value, choose) {
  const chosen = { ...value };
  const name = h("input", { required: true, maxlength: 40 });
  const onchange = () => {
    const filename = file.files[0]?.name ?? "";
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

  async function addLeaves(content) {
    const query = { filename: content.name, rules: name.value === chosen.lexicon ? chosen.rules : null };
    const { note } = await ask(`${pathOfList(name.value)}/leaves`, { method: "PUT", query, content });
    toast(note || `Installed the leave values for ${name.value}.`, note ? "warn" : "good");
    choose(name.value);
  }

  dialog("Add a word list", content, "Add", async () => {
    const [content] = file.files;
    if (LEAVE_FILE.test(content.name)) return addLeaves(content);
    const old = options.lexicons.find((list) => list.name.toLowerCase() === name.value.toLowerCase());
    if (old && !old.bundled && !confirm(`Replace your word list ${old.name}, and any edits to it?`)) return;
    const hasWordfeud =
      ["", "english"].includes(language.value) || options.rules.includes(`wordfeud-${language.value}`);
    const game = chosen.rules.startsWith("wordfeud") && hasWordfeud ? "wordfeud" : null;
    const query = {
      filename: content.name,
      rules: language.value || chosen.rules === "classic" ? game : chosen.rules,
      language: language.value,
      encoding: encoding.value.trim(),
      definitions: definitions.value,
      skip_lines: skipLines.value,
      skip_names: skipNames.checked,
    };
    const added = await ask(pathOfList(name.value), { method: "PUT", query, content });
    await reloadOptions(options);
    tellOf(added);
    choose(added.name);
  });
}
