// Adding, listing, removing and exporting anagram cards.

import { action } from "./action.js";
import { link } from "./address.js";
import { ask, perform, send } from "./api.js";
import { CardDrill, fromNow } from "./cards.js";
import {
  button,
  confirmed,
  count,
  dialog,
  download,
  field,
  fill,
  h,
  iconButton,
  segments,
  select,
  toast,
} from "./dom.js";
import { tellOfCards } from "./found.js";
import { AFTER_A_WORD } from "./lists.js";

const SOURCES = { likely: "Likeliest words", words: "Type words", file: "A file" };
const RETENTIONS = [0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97];
const PAGE = 20;

/** @param {string} lexicon @param {string | undefined} deckName @param {() => unknown} done */
function addCards(lexicon, deckName, done) {
  const deck = h("input", { value: deckName, maxlength: 100, placeholder: "None" });
  const [length, range] = ["7", "1-100"].map((value) => h("input", { value, maxlength: 20 }));
  const words = h("textarea", { rows: 4, autocapitalize: "characters", spellcheck: "false" });
  const file = h("input", { type: "file" });
  const encoding = h("input", { placeholder: "Work it out", maxlength: 40 });
  const definitions = select(AFTER_A_WORD);
  const skip = h("input", { type: "number", min: 0, placeholder: "Work it out" });
  const settings = [
    field("Encoding", encoding),
    field("After each word", definitions),
    field("Lines to skip", skip),
  ];
  const parts = {
    likely: [
      h("div.row", field("Length", length), field("Probability order", range)),
      h(
        "p.muted.small",
        "Any other search under ",
        h("a", { href: link("words", { lexicon }) }, "Words"),
        " makes cards too.",
      ),
    ],
    words: field("Words or alphagrams", words),
    file: [
      field("File", file),
      h(
        "p.muted.small",
        "A list of words or alphagrams, or Zyzzyva’s Anagrams.db, whose due dates are kept.",
      ),
      h("details", h("summary", "If a list is misread"), h("div.row.wrap", settings)),
    ],
  };
  /** @type {keyof typeof SOURCES} */
  let source = "likely";
  const body = h("div.stack", parts[source]);
  const tabs = segments("From", SOURCES, source, (chosen) => {
    source = chosen;
    tabs.choose(source);
    fill(body, parts[source]);
  });
  function add() {
    const where = { lexicon, deck: deck.value };
    if (source === "file") {
      const [content] = file.files ?? [];
      if (!content) throw new Error("choose a file");
      const reading = {
        encoding: encoding.value,
        definitions: definitions.value ? definitions.value === "true" : null,
        skip_lines: skip.value ? Number(skip.value) : null,
      };
      return perform("POST /cards/file", {
        content,
        query: { ...where, ...reading, filename: content.name.slice(-100) },
      });
    }
    if (source === "words")
      return perform("POST /cards", { body: { ...where, words: words.value.match(/[^\s,;]+/g) ?? [] } });
    const search = { lexicon, length: length.value, probability: range.value };
    return perform("POST /cards", {
      body: { ...where, search: { ...search, search: "all", order: "probability" } },
    });
  }
  dialog(`Add cards to ${lexicon}`, [tabs, body, field("Deck", deck)], "Add", async () => {
    tellOfCards(await add());
    await done();
  });
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mountCards(root, { params, options, signal }) {
  const lexicon = params.lexicon ?? options.defaults.lexicon;
  const query = { lexicon, deck: params.deck };
  /** @type {CardDrill} */
  const drill = new CardDrill(query, signal, {
    add: () => addCards(lexicon, query.deck, refresh),
    change: () => all.open && list(),
  });
  const missed = h("div.notice.row.spread.wrap", { hidden: true });
  const choices = h("div.row.wrap");
  const [rows, footer, more] = [h("tbody"), h("div.row.wrap"), h("div.row.spread")];
  const head = h(
    "tr",
    ["Alphagram", "Due", "Missed"].map((title) => h("th", title)),
    h("th", h("span.unseen", "Remove")),
  );
  const all = h(
    "details",
    { ontoggle: () => list() },
    h("summary", "All cards"),
    h("div.stack", footer, h("table.cards", h("thead", head), rows), more),
  );
  let shown = PAGE;

  const refresh = () => Promise.all([drill.next(), list()]);
  /** @param {Values} values */
  const go = (values) => location.assign(link("study", { tab: "cards", ...values }));

  /** @param {string} question @param {{words: string[]} | {deck: string}} which */
  const removal = (question, which) =>
    action(async () => {
      if (!(await confirmed(question, "Remove", "What the schedule has learned of you goes too."))) return;
      await perform("POST /cards/removals", { body: { lexicon, ...which } });
      await ("deck" in which ? go({ lexicon }) : refresh());
    });
  /** @param {"apkg" | "csv"} format */
  const save = (format) =>
    action(async () => {
      const response = await send("GET /cards/export", { query: { ...query, format } });
      download(`${[lexicon, query.deck ?? "cards"].join("-")}.${format}`, await response.blob());
    });
  const addMissed = action(async () => {
    tellOfCards(await perform("POST /cards", { body: { lexicon, missed: true } }));
    await refresh();
  });
  const showMore = action(() => {
    shown = Math.min(shown * 4, 1000);
    return list();
  });
  /** @param {string} value */
  async function setRetention(value) {
    await perform("PUT /cards/settings", { body: { retention: Number(value) } });
    toast("That holds for each card from its next answer on.");
  }

  /** @param {Api["Card"]} card */
  const drawRow = ({ alphagram, due, answers, misses }) =>
    h(
      "tr",
      h("td.move", alphagram),
      h("td", due ? fromNow(due) : "new"),
      h("td", answers > 0 && `${misses} of ${answers}`),
      h(
        "td.number",
        iconButton(
          "close",
          `Remove ${alphagram}`,
          removal(`Remove the card ${alphagram}?`, { words: [alphagram] }),
        ),
      ),
    );

  async function list() {
    const box = await ask("GET /cards", { query: { ...query, top: all.open ? shown : 0 }, signal });
    missed.hidden = !box.missed;
    fill(missed, `You missed ${count(box.missed, "word")} in your games.`, button("Study them", addMissed));
    const named = box.decks
      .filter(({ name }) => name)
      .map(({ name, cards }) => [name, `${name} (${cards.toLocaleString("en")})`]);
    const isGone = query.deck && !named.some(([name]) => name === query.deck);
    const decks = [["", "All"], ...named, ...(isGone ? [`${query.deck}`] : [])];
    const lists = options.lexicons.map(({ name }) => [
      name,
      box.other_lists.includes(name.toLowerCase()) ? `${name} •` : name,
    ]);
    const shares = [...new Set([...RETENTIONS, box.retention])]
      .sort()
      .map((share) => [`${share}`, `${Math.round(share * 100)}%`]);
    fill(
      choices,
      field(
        "Word list",
        select(lists, box.lexicon, (name) => go({ lexicon: name })),
      ),
      field(
        "Deck",
        select(decks, query.deck, (deck) => go({ lexicon, deck })),
      ),
      field("Aim to recall", select(shares, `${box.retention}`, setRetention)),
    );
    all.hidden = !box.count;
    fill(rows, box.cards.map(drawRow));
    const isCut = box.cards.length < box.count;
    fill(
      more,
      isCut &&
        h("span.muted.small", `${box.cards.length.toLocaleString("en")} of ${count(box.count, "card")}`),
      isCut && shown < 1000 && button("Show more", showMore),
    );
    fill(
      footer,
      button("Export for Anki", save("apkg")),
      button("Export as CSV", save("csv")),
      query.deck &&
        button(
          "Remove this deck",
          removal(`Remove the ${count(box.count, "card")} of ${query.deck}?`, { deck: query.deck }),
        ),
    );
  }

  const add = button("Add cards", () => addCards(lexicon, query.deck, refresh));
  const manage = h("section.card", h("div.row.spread", h("h2", "Your cards"), add), choices, all);
  await refresh();
  root.append(missed, drill.element, manage);
  drill.focus();
}
