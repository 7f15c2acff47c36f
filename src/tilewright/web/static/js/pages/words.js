// Searching a word list, hooks and the judge.

import { action } from "../action.js";
import { ask, newest, perform, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { Conditions } from "../conditions.js";
import {
  button,
  count,
  dialog,
  empty,
  field,
  fill,
  h,
  lettersInput,
  segments,
  select,
  sentence,
} from "../dom.js";
import { notInList } from "../events.js";
import { drawHooked, tellOfCards } from "../found.js";
import { reloadOptions } from "../lists.js";
import { drawLetters } from "../moves.js";

const SEARCHES = {
  anagrams: [
    "Anagrams",
    "AEINRS?",
    "Words that use all of these tiles. ? is a blank, [AEI] one of those, and * any number of further tiles.",
  ],
  within: ["Build", "QUARTZ?", "Words that use some or all of these tiles. Use ? or * for a blank."],
  pattern: [
    "Pattern",
    "?[AEIOU]*ZZ",
    "? is any tile, * any run of tiles, [AEI] one of those, and [^AEI] any other.",
  ],
  hooks: ["Hooks", "LATE", "The tiles that go before or after a word to make another."],
  judge: ["Judge", "QI ZA", "Whether a play stands. Put spaces between its words."],
};
const ORDERS = [
  ["", "Automatic"],
  ["length", "Longest first"],
  ["shortest", "Shortest first"],
  ["alphabetical", "A to Z"],
  ["alphagram", "Alphagram"],
  ["probability", "Probability"],
  ["score", "Highest score"],
  ["chance", "Most likely"],
];
const VIEWS = [
  ["", "Words"],
  ["hooks", "With hooks"],
  ["alphagrams", "By alphagram"],
];
const BY_LENGTH = ["length", "shortest", "alphagram", "probability"];
const PAGE = 300;

/** @typedef {keyof typeof SEARCHES} Kind */
/** @typedef {(text: string) => unknown} Look */
/** @typedef {NonNullable<Question<"GET /words">["query"]>} Query */

/** @param {(Api["FoundWord"] | Api["HookedWord"])[]} words @param {Query} query @param {Look} look */
function drawWords(words, { order, grouped, hooks }, look) {
  /** @param {Api["FoundWord"]} found */
  const lengthOf = (found) => (BY_LENGTH.includes(`${order}`) ? count(found.length, "tile") : "");
  /** @param {Api["FoundWord"] | Api["HookedWord"]} found */
  const draw = (found) => {
    const [letters, onclick] = [drawLetters(found.tiles), () => look(found.word)];
    if (!("front" in found))
      return h("button.word.move", { title: found.definition, onclick }, letters, h("small", found.score));
    const rank = h(
      "span",
      { title: "Probability order" },
      `#${found.probability_order.toLocaleString("en")}`,
    );
    return drawHooked(found, h("button.word.move", { onclick }, letters), rank);
  };
  const groups = Map.groupBy(words, (found) => (grouped ? found.alphagram : lengthOf(found)));
  return [...groups].map(([title, group]) =>
    h("div.group", title && h("h2", title), h(hooks ? "ul.hooked-list" : "div.found", group.map(draw))),
  );
}

/** @param {Api["Hooks"]} hooks @param {string} lexicon @param {Look} look */
function drawHooks({ word, valid, front, back, definition }, lexicon, look) {
  /** @param {string} label @param {string[]} letters @param {(letter: string) => string} join */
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
    !valid && h("p.notice", notInList([word], lexicon)),
    definition && h("p.muted", definition),
  ];
}

/** @param {Api["Judgement"]} judgement @param {string} lexicon */
const drawRuling = ({ valid, words, invalid }, lexicon) =>
  h(
    "p.notice.ruling",
    { class: valid ? "good" : "bad" },
    h("strong", valid ? "The play is valid" : "The play is not valid"),
    valid ? `In ${lexicon}: ${words.join(", ")}` : notInList(invalid, lexicon),
  );

/** @param {Query} query @param {number} total */
function offerCards({ hooks, grouped, ...search }, total) {
  const deck = h("input", { maxlength: 100, placeholder: "None" });
  const about = `Each alphagram among the ${count(total, "word")} gets a card, in this order. Study has them.`;
  dialog("Make anagram cards", [h("p", about), field("Deck", deck)], "Add cards", async () => {
    const body = { lexicon: search.lexicon, deck: deck.value, search };
    tellOfCards(await perform("POST /cards", { body: /** @type {Api["NewCards"]} */ (body) }));
  });
}

/** @param {HTMLElement} root @param {Visit} visit */
export function mount(root, { params, options, signal, remember, advance }) {
  const latest = newest(signal);
  let kind = /** @type {Kind} */ (Object.hasOwn(SEARCHES, `${params.search}`) ? params.search : "anagrams");
  const labels = /** @type {Record<Kind, string>} */ (
    Object.fromEntries(Object.entries(SEARCHES).map(([key, [label]]) => [key, label]))
  );
  const changed = () => update(remember);
  const tabs = segments("Kind of search", labels, kind, (chosen) => look(input.value, chosen));
  const input = lettersInput({
    value: params.text,
    "aria-label": "Letters",
    maxlength: 200,
    oninput: changed,
  });
  const choices = new Choices(options, params, changed);
  const conditions = new Conditions(options, params, changed);
  const order = select(ORDERS, params.order, changed);
  const view = select(VIEWS, params.view, changed);
  const listing = [field("Order", order), field("Show", view), conditions.element];
  const results = h("section.card", { "aria-label": "Results" });
  const status = h("p.unseen", { role: "status" });

  /** @param {string} text @param {Kind} chosen */
  function look(text, chosen = "hooks") {
    kind = chosen;
    input.value = text;
    tabs.choose(kind);
    return update(advance);
  }

  /** A bundled list cannot change, so the user's copy of it does. @param {Api["Judgement"]} judgement */
  function drawCorrection({ valid, words, invalid }) {
    const { lexicon } = choices.value;
    const list = options.lexicons.find(({ name }) => name === lexicon);
    if (!list || (valid && words.length > 1)) return null;
    const name = list.bundled ? `my-${lexicon}` : lexicon;
    const exists = options.lexicons.some((each) => each.name === name);
    const correct = action(async () => {
      const body = { ...(valid ? { remove: words } : { add: invalid }), name: exists ? null : name };
      await perform("PATCH /lexicons/{name}", { path: { name: exists ? name : lexicon }, body });
      await reloadOptions(options);
      await choices.pick({ lexicon: name });
    });
    const label = valid ? `Remove ${words[0]} from ${name}` : `Add ${invalid.join(", ")} to ${name}`;
    return button(label, correct, { class: "quiet wraps" });
  }

  /** @param {Api["FoundWords"]} first @param {Query} query @param {AbortSignal} signal */
  function drawFound({ count: total, words: firstWords }, query, signal) {
    const star = kind === "anagrams" &&
      input.value.includes("*") && [
        h("p.muted.small", "Here * is any number of further tiles, so the shortest words come first. "),
        button("Read * as a blank", () => look(input.value.replaceAll("*", "?"), kind)),
      ];
    const hint = star && h("div.row.wrap.spread", star);
    if (!total) return [hint, empty("search", "No words", `Nothing in ${query.lexicon} fits.`)];
    /** @type {(Api["FoundWord"] | Api["HookedWord"])[]} */
    const words = [...firstWords];
    const [shown, list] = [h("p.muted"), h("div.stack")];
    const more = button(
      "Show more",
      action(async () => {
        const page = { ...query, offset: words.length, top: Math.min(2 * words.length, 10_000) };
        words.push(
          .../** @type {Api["FoundWords"]} */ (await ask("GET /words", { query: page, signal })).words,
        );
        draw();
      }),
    );
    function draw() {
      more.hidden = words.length >= total;
      fill(shown, !more.hidden && `${words.length.toLocaleString("en")} of `, count(total, "word"));
      fill(list, drawWords(words, query, look));
    }
    draw();
    const cards = button("Make cards", () => offerCards(query, total));
    return [h("div.row.spread", shown, cards), hint, list, more];
  }

  /** @returns {Query} */
  function question() {
    const text = input.value.trim();
    if (kind === "hooks" || kind === "judge") return { search: kind, text, ...choices.value };
    const isOpen = kind === "anagrams" && text.includes("*");
    const usual = conditions.value.probability ? "probability" : isOpen ? "shortest" : "length";
    return {
      ...conditions.value,
      ...choices.value,
      search: text ? kind : "all",
      text,
      order: /** @type {Query["order"]} */ (order.value || usual),
      hooks: view.value !== "",
      grouped: view.value === "alphagrams",
    };
  }

  /** @param {Visit["remember"]} write */
  async function update(write) {
    const [title, example, help] = SEARCHES[kind];
    const [query, signal, { lexicon }] = [question(), latest(), choices.value];
    const isListing = kind !== "hooks" && kind !== "judge";
    input.placeholder = `Such as ${example}`;
    for (const part of listing) part.hidden = !isListing;
    const shown = { order: order.value, view: view.value };
    write({ search: kind, text: query.text, ...shown, ...choices.value, ...conditions.value });
    results.ariaBusy = null;
    if (!(query.text || (isListing && conditions.size))) return fill(results, empty("search", title, help));
    // An earlier ruling must never be read as this one.
    if (kind === "judge" || results.querySelector(".ruling"))
      fill(results, h("p.ruling.muted.busy", "Looking…"));
    results.ariaBusy = "true";
    /** @param {string} text */
    const complain = (text) => fill(results, empty("alert", "Cannot search for that", sentence(text)));
    const answer = await ask("GET /words", { query: { ...query, top: PAGE }, signal }).catch(
      refusal(complain),
    );
    results.ariaBusy = null;
    if (answer && "count" in answer) fill(results, drawFound(answer, query, signal));
    else if (answer && "front" in answer) fill(results, drawHooks(answer, lexicon, look));
    else if (answer) fill(results, drawRuling(answer, lexicon), drawCorrection(answer));
    results.append(...(answer?.warnings ?? []).map((text) => h("p.notice", sentence(text))));
    fill(status, answer && "count" in answer ? `Found ${answer.count}` : null);
    results.ariaLive = isListing && answer ? null : "polite";
  }

  const header = h("header", h("h1", "Words"), h("p.muted", "Search a word list, or settle a challenge."));
  const fields = h("div.row.wrap", choices.fields, listing.slice(0, 2));
  const form = h("div.card", tabs, input, fields, conditions.element, choices.advice);
  fill(root, h("div.column.stack.words", header, form, results, status));
  return changed();
}
