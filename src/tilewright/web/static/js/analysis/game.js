// The card of the analysis board that says what game it is, and where its position comes from and goes to.

import { action } from "../action.js";
import { addressOf, link } from "../address.js";
import { ask, newest, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { button, confirmed, count, fill, h, toast } from "../dom.js";
import { answeredAgain, without } from "../doubts.js";
import { isPicture, pictureButton } from "../picture.js";
import { imported, openImport } from "./importing.js";
import { journal } from "./journal.js";
import { notebookOf, refitted, withSetup } from "./notebook.js";
import { isSaved, openSave, openSaved, openShare } from "./transfer.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

export class GameCard {
  #title = h("p.small.name");
  #playOn = h("a.button", { title: "Play this position out against the engine" }, "Play on");
  #page;
  #choosing;
  #reading;

  /** @param {import("../pages/analyse.js").Analysis} page */
  constructor(page) {
    const { options, signal } = page.visit;
    this.#page = page;
    this.#choosing = newest(signal);
    this.#reading = newest(signal);
    this.choices = new Choices(options, {}, (change) => this.#choose(change), {
      learned: () => page.refresh(),
    });
    this.picture = pictureButton(signal, (file) =>
      this.#take(file).catch((error) => page.checks.refuse(error)),
    );
    /** @type {[string, () => unknown][]} */
    const tools = [
      ["Import", () => openImport((given) => this.#take(given))],
      ["Share", () => this.#whenRead(openShare)],
      ["Clear", () => this.#clear()],
      [
        "Save",
        () => this.#whenRead((notebook, cgp) => openSave(notebook, cgp, (name) => this.#rename(name))),
      ],
      ["Open", () => openSaved((notebook) => page.open(notebook))],
    ];
    const buttons = tools.map(([label, use]) => button(label, action(use)));
    this.element = h(
      "section.card.game",
      { "aria-label": "Position" },
      this.#title,
      h("div.actions", buttons, this.#playOn),
      h("div.row", this.choices.fields),
      this.choices.advice,
      page.fields.elements,
      button("Draw premium squares", () => page.setMode("premiums"), { class: "on-phone" }),
    );
  }

  show() {
    const { name } = journal.now;
    const { line, trouble, isBehind } = this.#page;
    const state = h("span.muted", isSaved(journal.now) ? " · saved" : " · changes not saved");
    fill(this.#title, name && [h("strong", name), state]).hidden = !name;
    const position = trouble || isBehind ? null : line.position;
    if (position && !position.problem && !position.ending && position.scores.length === 2)
      this.#playOn.href = link("play", {
        ...addressOf(position),
        first: this.#page.place ? "engine" : "you",
      });
    else this.#playOn.removeAttribute("href");
  }

  /** @param {(notebook: Notebook, cgp: string) => unknown} use */
  async #whenRead(use) {
    await this.#page.settled();
    if (this.#page.trouble) toast(`Mend the position first: ${this.#page.trouble}`, "bad");
    else await use(journal.now, this.#page.line.whole_cgp);
  }

  /** @param {string} name */
  #rename(name) {
    journal.replace({ ...journal.now, name });
    this.show();
  }

  async #clear() {
    const { rules, lexicon, layout } = journal.now;
    await this.#page.open(notebookOf(await ask("POST /position", { body: { rules, lexicon, layout } })));
    this.#page.setMode("edit");
  }

  /** @param {File | string} given */
  async #take(given) {
    if (typeof given !== "string" && isPicture(given)) await this.#readPicture(given);
    else await this.#page.open(await imported(given, journal.now));
  }

  /**
   * Start from a screenshot, which tells the rules; or read the present one again by those `chosen`.
   * @param {File} file @param {{rules: string, lexicon: string}} [chosen]
   */
  async #readPicture(file, chosen) {
    const page = this.#page;
    const query = chosen ?? { usual_rules: journal.now.rules, usual_lexicon: journal.now.lexicon };
    page.checks.wait();
    const request = ask("POST /picture", { query, content: file, signal: this.#reading() });
    const read = await request.catch(refusal((text) => page.checks.refuse(new Error(text))));
    if (!read) return;
    const { position, ...reading } = read;
    const fresh = { ...notebookOf(position), picture: { ...reading, file, answers: [] } };
    if (chosen && page.setup.picture) {
      const again = answeredAgain({ ...position, ...fresh }, position.rules, page.setup);
      await page.commit(withSetup({ ...fresh, name: journal.now.name }, again));
    } else await page.open(fresh);
    page.checks.reveal();
  }

  /**
   * Other rules keep all that fits them, and ask before they drop anything. A picture is read again by them,
   * unless a reload has lost its file or moves have been played on it.
   * @param {{rules?: string, lexicon: string}} change
   */
  async #choose({ rules, lexicon }) {
    const page = this.#page;
    if (!rules) {
      await page.commit({ ...journal.now, lexicon });
      return;
    }
    const signal = this.#choosing();
    try {
      const fresh = await ask("POST /position", { body: { rules, lexicon }, signal });
      if (page.isBehind) await page.settled();
      const { picture, nodes, layout } = journal.now;
      if (picture?.file && nodes.length === 1 && fresh.board.length === page.setup.board.length)
        await this.#readPicture(picture.file, { rules, lexicon });
      else {
        const { notebook, lost } = refitted(journal.now, { ...page.setup, rules: page.board.rules }, fresh);
        if (!(await agreesToLose(lost, fresh.rules.name))) return;
        if (layout && notebook.layout)
          toast("Your premium squares are kept. Premiums has the standard ones.");
        await page.commit({ ...notebook, picture: without(notebook.picture ?? null, "premium") });
      }
    } finally {
      if (!signal.aborted) this.choices.show(journal.now);
    }
  }
}

/** @param {ReturnType<typeof refitted>["lost"]} lost @param {string} rules */
function agreesToLose({ tiles, moves, premiums }, rules) {
  const losses = [
    tiles && count(tiles, "tile"),
    moves && `the ${count(moves, "move")} tried`,
    premiums && "your premiums",
  ].filter(Boolean);
  const warning = `They have no place for ${losses.join(" or ")}. Undo would bring everything back.`;
  return !losses.length || confirmed(`Change to the rules ${rules}?`, "Change", warning);
}
