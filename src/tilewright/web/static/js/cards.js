// Going through anagram cards.

import { action } from "./action.js";
import { ask, hasStatus, perform } from "./api.js";
import { button, count, empty, fill, h, iconButton, isTouch, lettersInput, sentence, toast } from "./dom.js";
import { drag, isOn, moved, placeAt } from "./drag.js";
import { drawHooked } from "./found.js";
import { kept } from "./kept.js";
import { face, placesOf, shuffled, splitTiles } from "./tiles.js";

/**
 * What has been done with the card that is asked, and the card that was last rated.
 * @typedef {object} Progress
 * @property {string} key the card, and how many answers it had
 * @property {string} text in the field
 * @property {number[] | null} order of the tiles, if they were moved
 * @property {string[]} given
 * @property {Api["Marking"] | null} marking of `given`
 * @property {boolean} isShown
 */

/** @type {Progress} */
const UNTOUCHED = { key: "", text: "", order: null, given: [], marking: null, isShown: false };
const progress = kept("card", UNTOUCHED);
const last = kept("last card", {
  rated: /** @type {{lexicon: string, id: number, answers: number, alphagram: string} | null} */ (null),
});

/** @param {Api["AskedCard"]} card */
const orderOf = (card) => progress.value.order ?? [...splitTiles(card.alphagram).keys()];

/** @param {string | null} time */
export function fromNow(time) {
  const minutes = (new Date(time ?? 0).getTime() - Date.now()) / 60_000;
  if (minutes <= 0) return "now";
  if (minutes < 60) return `in ${count(Math.ceil(minutes), "minute")}`;
  return `in ${minutes < 1410 ? count(Math.round(minutes / 60), "hour") : count(Math.round(minutes / 1440), "day")}`;
}

export class CardDrill {
  #counts = h("p.muted.small", { role: "status" });
  #undo = iconButton(
    "undo",
    "Take back the last rating",
    action(() => this.#takeBack()),
  );
  #body = h("div.stack");
  element = h(
    "section.card.drill",
    { "aria-label": "Card" },
    h("div.row.spread", this.#counts, this.#undo),
    this.#body,
  );
  /** @type {Api["AskedCard"] | null} */
  #card = null;
  #picked = /** @type {number[]} */ ([]);
  #tiles = h("div.alphagram", { role: "group", "aria-label": "Tiles" });
  #given = h("p.given", { role: "status" });
  #input = lettersInput({
    "aria-label": "Word",
    placeholder: isTouch ? "Type a word, or tap the tiles" : "Type a word",
    maxlength: 200,
    enterkeyhint: "send",
    oninput: () => {
      this.#isTyping = true;
      this.#typed();
    },
  });
  #isTyping = !isTouch;
  /** Words are marked in the order in which they were given. */
  #marked = Promise.resolve();
  #rate = action(async (/** @type {Api["Wait"]["rating"]} */ rating) => this.#answer(rating));
  #query;
  #signal;
  #hooks;

  /**
   * @param {{lexicon: string, deck?: string}} query @param {AbortSignal} signal
   * @param {{add(): unknown, change(): unknown}} hooks
   */
  constructor(query, signal, hooks) {
    this.#query = query;
    this.#signal = signal;
    this.#hooks = hooks;
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** Ask the next card. @param {Api["AskedCard"]} [first] one to ask before it */
  async next(first) {
    const { card, counts } = await ask("GET /cards/next", { query: this.#query, signal: this.#signal });
    this.#card = first ?? card;
    const today =
      counts.answered_today > 0 && ` · ${counts.right_today} of ${counts.answered_today} right today`;
    const [due, fresh] = [counts.due, counts.new].map((number) => number.toLocaleString("en"));
    fill(this.#counts, `${due} due · ${fresh} new`, today);
    this.#undo.hidden = last.value.rated?.lexicon !== this.#query.lexicon;
    if (!this.#card) return this.#drawNone(counts);
    const key = `${this.#card.id} ${this.#card.alphagram} ${this.#card.answers}`;
    if (key !== progress.value.key) progress.set({ ...UNTOUCHED, key });
    this.#picked = [];
    this.#input.value = progress.value.text;
    this.#draw(this.#card);
  }

  /** On a phone the keyboard comes up only for someone who used it for the last card. */
  focus() {
    const rating = /** @type {HTMLElement | null} */ (this.#body.querySelector(".ratings .primary"));
    (rating ?? (this.#isTyping ? this.#input : null))?.focus({ preventScroll: true });
  }

  /** @param {Api["CardCounts"]} counts */
  #drawNone({ total, next_due }) {
    const add = button("Add cards", () => this.#hooks.add(), { class: "primary" });
    const about = total
      ? `The next card is due ${fromNow(next_due)}.`
      : "A card asks for all the words that some tiles make, and comes back just before you would forget them.";
    fill(this.#body, empty("tiles", total ? "Done for now" : "No cards yet", about, add));
  }

  /** @param {Api["AskedCard"]} card */
  #draw(card) {
    this.#drawTiles(card);
    this.#drawGiven(card);
    if (progress.value.isShown) {
      fill(this.#body, this.#tiles, this.#drawAnswer(card));
      return this.focus();
    }
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.#give(card);
      else this.#show(card);
    };
    const shuffle = () => this.#arrange(card, shuffled(orderOf(card)));
    const erase = () => {
      this.#input.value = this.#input.value.slice(0, -1);
      this.#typed();
    };
    const controls = [
      iconButton("shuffle", "Shuffle", shuffle),
      this.#input,
      iconButton("erase", "Erase a letter", erase),
    ];
    const show = button(
      "Show the answer",
      action(() => this.#show(card)),
      { class: "large" },
    );
    fill(this.#body, this.#tiles, this.#given, h("form.row", { onsubmit }, controls), show);
    this.focus();
  }

  /** @param {Api["AskedCard"]} card @param {number[]} order */
  #arrange(card, order) {
    progress.set({ order });
    this.#drawTiles(card);
  }

  /** Those that the field has used are dimmed. @param {Api["AskedCard"]} card */
  #drawTiles(card) {
    const faces = splitTiles(card.alphagram).map(face);
    const order = orderOf(card);
    const isShown = progress.value.isShown;
    let rest = isShown ? "" : this.#input.value.toUpperCase();
    const typed = faces
      .toSorted((a, b) => b.length - a.length)
      .filter((each) => {
        const before = rest;
        rest = rest.replace(each, " ");
        return rest !== before;
      });
    const used = new Set(placesOf(typed, faces, order, this.#picked));
    /** @param {number} index */
    const tap = (index) => {
      this.#picked = [...order.filter((each) => used.has(each)), index];
      this.#input.value += faces[index];
      this.#isTyping = !isTouch;
      this.focus();
      if (used.size + 1 === faces.length) this.#give(card);
      else this.#typed();
    };
    /** @param {number} index @param {number} x @param {number} y */
    const drop = (index, x, y) => {
      if (card !== this.#card || progress.value.isShown) return;
      if (isOn(this.#input, x, y)) return tap(index);
      const place = placeAt(this.#tiles, x, y);
      if (place >= 0) this.#arrange(card, moved(order, order.indexOf(index), place));
      if (!isTouch) this.focus();
    };
    const tiles = order.map((index) => {
      const draw = (selector = "span.tile", keys = {}) =>
        h(selector, { class: faces[index].length > 1 && "long", ...keys }, h("b", faces[index]));
      if (isShown) return draw();
      /** @param {PointerEvent} event */
      const onpointerdown = (event) =>
        !used.has(index) && drag(event, tile, draw, (x, y) => drop(index, x, y));
      const keys = { type: "button", disabled: used.has(index), onclick: () => tap(index), onpointerdown };
      const tile = draw("button.tile", keys);
      return tile;
    });
    this.#tiles.style.setProperty("--length", `${faces.length}`);
    fill(this.#tiles, tiles);
  }

  /** @param {Api["AskedCard"]} card */
  #drawGiven({ words }) {
    const { found = [], wrong = [] } = progress.value.marking ?? {};
    fill(
      this.#given,
      h("span.muted", `${found.length} of ${count(words.length, "word")}`),
      found.map((word) => h("span.pill", word)),
      wrong.map((word) => h("span.pill.bad", h("s", word), h("span.unseen", " is wrong"))),
    );
  }

  /** @param {Api["AskedCard"]} card */
  #drawAnswer({ words, waits }) {
    const { marking } = progress.value;
    const rows = words.map((each) => {
      const isFound = marking?.found.includes(each.word);
      const note = marking && h("span.pill", { class: !isFound && "bad" }, isFound ? "found" : "missed");
      return drawHooked(each, h("strong", each.word), note);
    });
    const earned = marking?.rating ?? "good";
    const ratings = waits.map(({ rating, wait }, index) =>
      button([sentence(rating), h("small", wait)], () => this.#rate(rating), {
        class: rating === earned && "primary",
        "aria-keyshortcuts": index + 1,
      }),
    );
    return [
      words.length
        ? h("ul.hooked-list", rows)
        : h("p.notice", "The list no longer has a word for these tiles."),
      !!marking?.wrong.length && h("p.notice.bad", `Not among them: ${marking.wrong.join(", ")}`),
      h("div.ratings", { role: "group", "aria-label": "How well did you know it?" }, ratings),
    ];
  }

  #typed() {
    progress.set({ text: this.#input.value });
    if (this.#card) this.#drawTiles(this.#card);
  }

  /** @param {Api["AskedCard"]} card */
  #give(card) {
    progress.set({ given: [...progress.value.given, this.#input.value] });
    this.#input.value = "";
    this.#typed();
    return this.#mark(card);
  }

  /** @param {Api["AskedCard"]} card */
  #mark(card) {
    const { key, given } = progress.value;
    const query = { lexicon: this.#query.lexicon, words: given.join(" ").slice(0, 2000) };
    const work = async () => {
      const marking = await ask("GET /cards/{card}/marking", {
        path: { card: card.id },
        query,
        signal: this.#signal,
      });
      if (key !== progress.value.key) return;
      progress.set({ marking, isShown: progress.value.isShown || !marking.missed.length });
      if (progress.value.isShown) this.#draw(card);
      else this.#drawGiven(card);
    };
    const marked = this.#marked.then(work);
    this.#marked = marked.catch(() => {});
    return marked;
  }

  /** @param {Api["AskedCard"]} card */
  async #show(card) {
    // A word that was only begun is no wrong answer.
    if (this.#input.value.trim().length >= face(card.alphagram).length) await this.#give(card);
    else if (progress.value.given.length) await this.#mark(card);
    if (card !== this.#card || progress.value.isShown) return;
    progress.set({ isShown: true });
    this.#draw(card);
  }

  /** @param {Api["Wait"]["rating"]} rating */
  async #answer(rating) {
    if (!(this.#card && progress.value.isShown)) return;
    const [{ id, answers }, { lexicon }] = [this.#card, this.#query];
    const rated = await perform("POST /cards/{card}/answers", {
      path: { card: id },
      body: { lexicon, answers, rating },
    }).catch(passOver);
    if (rated) last.set({ rated: { lexicon, id, answers: rated.answers, alphagram: rated.alphagram } });
    await this.next();
    this.#hooks.change();
  }

  async #takeBack() {
    if (!last.value.rated) return;
    const { lexicon, id, answers } = last.value.rated;
    const card = await perform("POST /cards/{card}/undo", {
      path: { card: id },
      body: { lexicon, answers },
    }).catch(passOver);
    last.forget();
    if (card) progress.set({ ...UNTOUCHED, key: `${id} ${card.alphagram} ${card.answers}`, isShown: true });
    await this.next(card);
    this.#hooks.change();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const rating = this.#card?.waits[Number(event.key) - 1]?.rating;
    const isElsewhere = /** @type {Element} */ (event.target).closest?.("input, select, textarea, dialog");
    if (!(rating && progress.value.isShown) || isElsewhere || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    if (!event.repeat) this.#rate(rating);
  }
}

/** A card that was answered or removed elsewhere is only passed over. @param {Error} error @returns {undefined} */
function passOver(error) {
  if (!(hasStatus(error, 409) || hasStatus(error, 404))) throw error;
  toast(error.message, "warn");
}
