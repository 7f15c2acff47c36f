// @ts-nocheck
// Scavenge: make words from one hand, each tile at most once, for the most points.

import { ask, newest, refusal } from "../api.js";
import { Choices } from "../choices.js";
import { button, field, fill, h, iconButton, lettersInput, select, sentence } from "../dom.js";
import { chooseBlank, drawTile, splitTiles } from "../tiles.js";

const SIZES = ["7", "10", "15", "25", "50", "100"];
const MOST_DRAWN = 400;

class Scavenge {
  hand = lettersInput({ placeholder: "Type a hand, or deal one", "aria-label": "Hand" });
  size = select(SIZES, "15");
  word = lettersInput({ placeholder: "Tap tiles or type a word", "aria-label": "Word", maxlength: 100 });
  tiles = h("div.tiles.hand", { role: "group", "aria-label": "Unused tiles" });
  problem = h("p.notice.bad", { role: "alert" });
  plays = h("div.solutions");
  compare = button("Compare with the engine", () => this.solve(), { class: "large" });

  constructor({ options, params, signal, remember }) {
    this.remember = remember;
    this.signal = newest(signal);
    const usual = options.defaults.lexicon === "english" ? { lexicon: "english-d0" } : {};
    const chosen = params.rules || params.lexicon ? { lexicon: "english-d0", ...params } : usual;
    this.choices = new Choices(options, chosen, ({ rules }) =>
      rules ? this.deal() : this.update({ words: [] }),
    );
    this.hand.addEventListener(
      "input",
      () => this.hand.value.trim() && this.update({ hand: this.hand.value, words: [] }),
    );
    this.word.addEventListener("input", () => this.drawHand());
  }

  layOut() {
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.word.value.trim()) this.update({ words: [...this.words, this.upper(this.word.value.trim())] });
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
          button("Deal", () => this.deal(), { class: "large" }),
        ),
        h("div.row.wrap", field("Tiles to deal", this.size), this.choices.fields),
        this.choices.advice,
      ),
      h(
        "form.card",
        { onsubmit },
        this.tiles,
        h("div.row", this.word, h("button.button.primary.large", "Add")),
        this.problem,
      ),
      this.plays,
    );
  }

  get words() {
    return this.state.words.map(({ word }) => word);
  }

  /** In Turkish, i and I are different letters. */
  upper(text) {
    return text.toLocaleUpperCase(this.state.rules.tiles.some(({ tile }) => tile === "İ") ? "tr" : "en");
  }

  async deal() {
    await this.update({ hand: null, words: [], size: Number(this.size.value) });
    this.hand.value = this.state.hand;
  }

  async solve() {
    fill(this.compare, h("span.busy", "Solving"));
    await this.update({ solve: true }).finally(() => fill(this.compare, "Compare with the engine"));
  }

  /** Ask about the hand and words as they are, with `changes`. Only the first answer may fail the page. */
  async update(changes) {
    const body = {
      ...this.choices.value,
      ...(this.state && { hand: this.state.hand, words: this.words }),
      ...changes,
    };
    const request = ask("POST /scavenge", { body, signal: this.signal() });
    const state = await (this.state
      ? request.catch(refusal((text) => fill(this.problem, sentence(text))))
      : request);
    if (!state) return;
    const puzzle = JSON.stringify([state.hand, this.choices.value]);
    const { greedy, best } = puzzle === this.state?.puzzle ? this.state : {};
    this.state = { puzzle, greedy, best, ...state };
    if (!state.problem) this.word.value = "";
    fill(this.problem, sentence(state.problem ?? ""));
    this.remember({ ...this.choices.value, hand: state.hand, words: this.words.join(" ") });
    this.drawHand();
    this.drawPlays();
  }

  /** Tiles that the word in the making has taken are dimmed. */
  drawHand() {
    const { rules, unused } = this.state;
    const wanted = splitTiles(this.upper(this.word.value));
    const tiles = unused.slice(0, MOST_DRAWN).map((tile) => {
      const place = wanted.indexOf(tile);
      if (place >= 0) wanted.splice(place, 1);
      const onclick = () => this.take(tile, place >= 0);
      return drawTile(rules, tile, { onclick, tabindex: -1, class: place >= 0 && "lifted" });
    });
    const more = unused.length > MOST_DRAWN && h("span.muted", `and ${unused.length - MOST_DRAWN} more`);
    fill(this.tiles, tiles, more, !unused.length && h("span.muted", "Every tile is used."));
  }

  /** Add a tile to the word in the making, or take it out. The server decides where blanks are needed. */
  take(tile, isTaken) {
    const typed = splitTiles(this.upper(this.word.value));
    if (tile === "?") {
      chooseBlank(this.state.rules, (letter) => this.take(this.upper(letter), false));
      return;
    }
    this.word.value = (isTaken ? typed.toSpliced(typed.lastIndexOf(tile), 1) : [...typed, tile]).join("");
    this.drawHand();
  }

  drawWord(word) {
    const tiles = splitTiles(word).map((tile) => drawTile(this.state.rules, tile));
    const row = h("div.tiles.little", tiles);
    row.style.setProperty("--length", tiles.length);
    return row;
  }

  drawPlay(title, { words, score }, badge, remove) {
    const rows = words
      .slice(0, MOST_DRAWN)
      .map(({ word, score }, index) =>
        h(
          "div.row",
          this.drawWord(word),
          h("span.muted", score),
          remove && iconButton("close", `Remove ${word}`, () => remove(index)),
        ),
      );
    const header = h("div.row.spread", h("div.row", h("h2", title), badge), h("span.points", score));
    const list = h("div.scroll.stack", rows.length ? rows : h("p.muted", "No words yet."));
    return h("section.card", { "aria-label": title }, header, list);
  }

  drawPlays() {
    const { greedy, best, score } = this.state;
    const remove = (index) => this.update({ words: this.words.toSpliced(index, 1) });
    const share = best?.score > 0 && h("span.pill", `${Math.floor((100 * score) / best.score)}% of best`);
    const proof =
      best && h("span.pill", { class: !best.optimal && "warn" }, best.optimal ? "proven" : "not proven");
    const engine = best
      ? [this.drawPlay("Greedy", greedy), this.drawPlay("Best", best, proof)]
      : this.compare;
    fill(this.plays, this.drawPlay("Your play", this.state, share, remove), engine);
  }
}

export async function mount(root, context) {
  const page = new Scavenge(context);
  const { hand, words } = context.params;
  await page.update({ hand, words: words?.split(" ") ?? [], size: Number(page.size.value) });
  page.hand.value = page.state.hand;
  fill(root, page.layOut());
}
