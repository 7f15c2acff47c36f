// Scavenge: make words from one hand, each tile at most once, for the most points.
// The hand and the words are the user's, and are in the address. The server says which of the words count.

import { action } from "../action.js";
import { ask, hasStatus, newest, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { button, field, fill, h, iconButton, lettersInput, select, sentence } from "../dom.js";
import { HandTiles, MOST_DRAWN } from "../hand.js";
import { kept } from "../kept.js";
import { drawTile, splitTiles } from "../tiles.js";

const SIZES = ["7", "10", "15", "25", "50", "100"];

/** The word in the making, and the engine's plays for the last `puzzle` that it solved. */
const desk = kept("scavenge", {
  typed: "",
  size: "15",
  puzzle: "",
  solved: /** @type {Pick<Api["SolvedScavengePlay"], "greedy" | "best"> | null} */ (null),
});

class Scavenge {
  hand = lettersInput({ placeholder: "Type a hand, or deal one", "aria-label": "Hand" });
  size = select(SIZES, desk.value.size, (size) => desk.set({ size }));
  word = lettersInput({
    placeholder: "Tap tiles or type words",
    "aria-label": "Word",
    maxlength: 100,
    value: desk.value.typed,
  });
  tiles = new HandTiles(this.word, (typed) => this.type(typed));
  problem = h("p.notice.bad", { role: "alert" });
  plays = h("div.solutions");
  compare = button(
    "Compare with the engine",
    action(() => this.solve()),
    { class: "large" },
  );
  /** The words that were added since the last answer. One that cannot be made goes back to its field. @type {string[]} */
  untried = [];
  /** The last answer, with the words that it is about. @type {(Api["ScavengePlay"] & {asked: string[]}) | undefined} */
  answer;

  /** @param {Visit} visit */
  constructor(visit) {
    const { options, params, signal } = visit;
    this.visit = visit;
    this.signal = newest(signal);
    this.words = params.words?.split(" ") ?? [];
    this.hand.value = params.hand ?? "";
    const usual = options.defaults.lexicon === "english" ? { lexicon: "english-d0" } : {};
    const chosen = params.rules || params.lexicon ? { lexicon: "english-d0", ...params } : usual;
    this.choices = new Choices(options, chosen, () => this.update());
    this.hand.addEventListener("input", () => this.hand.value.trim() && this.update());
    this.word.addEventListener("input", () => this.type(this.word.value));
  }

  layOut() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.add(
        this.upper(this.word.value)
          .split(/[\s,;]+/)
          .filter(Boolean),
      );
    };
    const about = "Make words from the hand, using each tile at most once. A word scores its tiles' values.";
    return h(
      "div.column.stack",
      h("header", h("h1", "Scavenge"), h("p.muted", about)),
      h(
        "section.card",
        h(
          "div.row",
          this.hand,
          button(
            "Deal",
            action(() => this.deal()),
            { class: "large" },
          ),
        ),
        h("div.row.wrap", field("Tiles to deal", this.size), this.choices.fields),
        this.choices.advice,
      ),
      h(
        "form.card",
        { onsubmit },
        this.tiles.element,
        h("div.row", this.word, h("button.button.primary.large", "Add")),
        this.problem,
      ),
      this.plays,
    );
  }

  get address() {
    return { ...this.choices.value, hand: this.hand.value, words: this.words.join(" ") };
  }

  get puzzle() {
    return JSON.stringify([this.answer?.hand, this.choices.value]);
  }

  /** In Turkish, i and I are different letters. @param {string} text */
  upper(text) {
    return text.toLocaleUpperCase(this.answer?.rules.tiles.some(({ tile }) => tile === "İ") ? "tr" : "en");
  }

  /** @param {string} typed */
  type(typed) {
    if (this.word.value !== typed) this.word.value = typed;
    desk.set({ typed });
    this.drawHand();
  }

  /** The field is emptied at once, so that what is typed next is not mixed up with these. @param {string[]} words */
  add(words) {
    if (!words.length) return;
    this.words = [...this.words, ...words];
    this.untried.push(...words);
    this.type("");
    return this.update();
  }

  /** Back returns to the hand before, with its words. */
  async deal() {
    const body = { ...this.choices.value, size: Number(this.size.value) };
    const answer = await ask("POST /scavenge", { body, signal: this.signal() });
    const isFirst = !this.answer && !this.hand.value;
    this.hand.value = answer.hand;
    this.words = [];
    this.visit[isFirst ? "remember" : "advance"](this.address);
    this.untried = [];
    this.show({ ...answer, asked: [] }, "");
    if (!isFirst) this.type("");
  }

  async solve() {
    const { puzzle } = this;
    const body = { ...this.choices.value, hand: this.answer?.hand, solve: true };
    fill(this.compare, h("span.busy", "Solving"));
    const request = ask("POST /scavenge", { body, signal: this.visit.signal });
    const found = await request.finally(() => fill(this.compare, "Compare with the engine"));
    if ("best" in found) desk.set({ puzzle, solved: { greedy: found.greedy, best: found.best } });
    this.drawPlays();
  }

  async update() {
    const { words } = this;
    const hand = this.hand.value.trim() || this.answer?.hand;
    const body = { ...this.choices.value, hand, words, go_on: true };
    this.visit.remember({ ...this.address, hand });
    const request = ask("POST /scavenge", { body, signal: this.signal() });
    const answer = await request.catch((error) => {
      const again = hasStatus(error, 0) && [" ", button("Try again", () => this.update())];
      return refusal((text) => fill(this.problem, sentence(text), again))(error);
    });
    if (!answer) return;
    const failed = answer.refused.filter(({ place }) => place >= words.length - this.untried.length);
    this.untried = [];
    if (failed.length) {
      const isFailed = (/** @type {number} */ index) => failed.some(({ place }) => place === index);
      this.words = words.filter((_, index) => !isFailed(index));
      if (!this.word.value) this.type(words.filter((_, index) => isFailed(index)).join(" "));
      this.visit.remember({ ...this.address, hand });
      const refused = answer.refused.filter((each) => !failed.includes(each));
      this.show({ ...answer, refused, asked: this.words }, failed.map(({ problem }) => problem).join("; "));
    } else this.show({ ...answer, asked: words }, "");
  }

  /** @param {NonNullable<Scavenge["answer"]>} answer @param {string} problem */
  show(answer, problem) {
    this.answer = answer;
    fill(this.problem, sentence(problem));
    this.drawHand();
    this.drawPlays();
  }

  drawHand() {
    if (this.answer) this.tiles.show(this.answer, this.upper(this.word.value));
  }

  /** @param {Api["Rules"]} rules @param {Api["ScoredWord"]} scored */
  drawWord(rules, { word, score }) {
    const tiles = splitTiles(word).map((tile) => drawTile(rules, tile));
    const row = h("div.tiles.little", { role: "img", "aria-label": word }, tiles);
    row.style.setProperty("--length", `${tiles.length}`);
    return [row, h("span.muted", score)];
  }

  /** @param {string} title @param {number} score @param {Child[]} rows @param {Child} [badge] */
  drawPlay(title, score, rows, badge) {
    const header = h("div.row.spread", h("div.row", h("h2", title), badge), h("span.points", score));
    const shown = rows.slice(0, MOST_DRAWN).map((row) => h("div.row", row));
    const more = rows.length > MOST_DRAWN && h("p.muted", `and ${rows.length - MOST_DRAWN} more`);
    const list = h(
      "div.scroll.stack",
      { tabindex: 0 },
      rows.length ? shown : h("p.muted", "No words yet."),
      more,
    );
    return h("section.card", { "aria-label": title }, header, list);
  }

  /** A word that another list or hand does not allow is kept, and counts again with one that does. */
  drawPlays() {
    if (!this.answer) return;
    const { rules, asked, refused, score } = this.answer;
    const made = this.answer.words.values();
    const own = asked.map((word, index) => {
      const problem = refused.find(({ place }) => place === index)?.problem;
      const scored = problem ? undefined : made.next().value;
      const remove = action(() => {
        if (this.words[index] !== word) return;
        this.words = this.words.toSpliced(index, 1);
        return this.update();
      });
      const why = h("div.uncounted", h("s", word), h("p.muted.small", sentence(problem ?? "")));
      return [scored ? this.drawWord(rules, scored) : why, iconButton("close", `Remove ${word}`, remove)];
    });
    const { greedy, best } = (desk.value.puzzle === this.puzzle && desk.value.solved) || {};
    /** @param {string} title @param {Api["Solution"]} play @param {Child} [badge] */
    const solution = (title, play, badge) =>
      this.drawPlay(
        title,
        play.score,
        play.words.map((word) => this.drawWord(rules, word)),
        badge,
      );
    const share = best?.score ? h("span.pill", `${Math.floor((100 * score) / best.score)}% of best`) : null;
    const proof =
      best && h("span.pill", { class: !best.optimal && "warn" }, best.optimal ? "proven" : "not proven");
    const engine =
      greedy && best ? [solution("Greedy", greedy), solution("Best", best, proof)] : this.compare;
    fill(this.plays, this.drawPlay("Your play", score, own, share), engine);
  }
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const page = new Scavenge(visit);
  await (visit.params.hand ? page.update() : page.deal());
  fill(root, page.layOut());
}
