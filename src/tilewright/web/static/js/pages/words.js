// @ts-nocheck
// Anagrams, patterns, hooks and the judge.

import { ask, newest, perform, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { button, count, empty, field, fill, h, lettersInput, segments, select, sentence } from "../dom.js";
import { reloadOptions } from "../lists.js";
import { drawLetters } from "../moves.js";

const SEARCHES = {
  anagrams: ["Anagrams", "AEINRS?", "Words that use all of these tiles. Use ? for a blank."],
  within: ["Build", "QUARTZ?", "Words that use some or all of these tiles. Use ? for a blank."],
  pattern: [
    "Pattern",
    "?[AEIOU]*ZZ",
    "? is any tile, * any run of tiles, [AEI] one of those, and [^AEI] any other.",
  ],
  hooks: ["Hooks", "LATE", "The tiles that go before or after a word to make another."],
  judge: ["Judge", "QI ZA", "Whether a play stands. Put spaces between its words."],
};
const ORDERS = [
  ["length", "Longest first"],
  ["alphabetical", "A to Z"],
  ["score", "Highest score"],
  ["chance", "Most likely"],
];

function drawWords({ count: total, words }, order, look) {
  if (!total) return empty("search", "No words", "Nothing in this word list fits.");
  const groups = Map.groupBy(words, (found) => (order === "length" ? count(found.length, "tile") : ""));
  const chip = (found) =>
    h(
      "button.word.move",
      { title: found.definition, onclick: () => look(found.word) },
      drawLetters(found.tiles),
      h("small", found.score),
    );
  return [
    h(
      "p.muted",
      count(total, "word"),
      total > words.length && `, of which the first ${words.length} are shown`,
    ),
    [...groups].map(([title, group]) => [title && h("h2", title), h("div.found", group.map(chip))]),
  ];
}

function drawHooks({ word, valid, front, back, definition }, look) {
  const side = (label, letters, join) => {
    const chips = letters.map((letter) =>
      h("button.word.move", { onclick: () => look(join(letter)) }, letter),
    );
    return h(
      "div.found",
      { role: "group", "aria-label": label },
      chips.length ? chips : h("span.muted", "none"),
    );
  };
  return [
    h(
      "div.hooks",
      side("Front hooks", front, (letter) => letter + word),
      h("strong", word),
      side("Back hooks", back, (letter) => word + letter),
    ),
    !valid && h("p.notice", `${word} itself is not in the word list.`),
    definition && h("p.muted", definition),
  ];
}

const drawRuling = ({ valid, words, invalid }) =>
  h(
    "p.notice.ruling",
    { class: valid ? "good" : "bad" },
    h("strong", valid ? "The play is valid" : "The play is not valid"),
    valid ? words.join(", ") : `Not in the word list: ${invalid.join(", ")}`,
  );

export function mount(root, { params, options, signal, remember }) {
  const latest = newest(signal);
  let search = Object.hasOwn(SEARCHES, params.search) ? params.search : "anagrams";
  const labels = Object.fromEntries(Object.entries(SEARCHES).map(([key, [label]]) => [key, label]));
  const tabs = segments("Kind of search", labels, search, (chosen) => look(input.value, chosen));
  const input = lettersInput({
    value: params.text,
    "aria-label": "Letters",
    maxlength: 200,
    oninput: update,
  });
  const choices = new Choices(options, params, update);
  const order = select(ORDERS, params.order, update);
  const results = h("section.card", { "aria-label": "Results", "aria-live": "polite" });

  function look(text, kind = "hooks") {
    search = kind;
    input.value = text;
    tabs.choose(kind);
    update();
  }

  /** A bundled list cannot change, so the user's copy of it does. */
  function drawCorrection({ valid, words, invalid }) {
    const { lexicon } = choices.value;
    const list = options.lexicons.find(({ name }) => name === lexicon);
    if (!list || (valid && words.length > 1)) return null;
    const name = list.bundled ? `my-${lexicon}` : lexicon;
    const exists = options.lexicons.some((each) => each.name === name);
    const correct = async () => {
      const body = { ...(valid ? { remove: words } : { add: invalid }), name: exists ? null : name };
      await perform("PATCH /lexicons/{name}", { path: { name: exists ? name : lexicon }, body });
      await reloadOptions(options);
      await choices.pick({ lexicon: name });
    };
    const label = valid ? `Remove ${words[0]} from ${name}` : `Add ${invalid.join(", ")} to ${name}`;
    return button(label, correct, { class: "quiet" });
  }

  async function update() {
    const [title, example, help] = SEARCHES[search];
    const query = { search, text: input.value.trim(), order: order.value, ...choices.value };
    const signal = latest();
    input.placeholder = `Such as ${example}`;
    order.disabled = search === "hooks" || search === "judge";
    remember(query);
    if (!query.text) return fill(results, empty("search", title, help));
    const complain = (text) => fill(results, empty("alert", "Cannot search for that", sentence(text)));
    const answer = await ask("GET /words", { query, signal }).catch(refusal(complain));
    if (!answer) return;
    if (search === "judge") fill(results, drawRuling(answer), drawCorrection(answer));
    else fill(results, search === "hooks" ? drawHooks(answer, look) : drawWords(answer, query.order, look));
    results.append(...answer.warnings.map((text) => h("p.notice", sentence(text))));
  }

  const header = h("header", h("h1", "Words"), h("p.muted", "Search a word list, or settle a challenge."));
  const form = h(
    "div.card",
    tabs,
    input,
    h("div.row.wrap", choices.fields, field("Order", order)),
    choices.advice,
  );
  fill(root, h("div.column.stack", header, form, results));
  return update();
}
