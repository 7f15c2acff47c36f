// The unused tiles of a Scavenge hand, which are tapped or dragged into a word, and dragged into any order.

import { fill, h, isTouch } from "./dom.js";
import { drag, isOn, moved, placeAt } from "./drag.js";
import { kept, withNewest } from "./kept.js";
import { chooseBlank, drawTile, placesOf, splitTiles } from "./tiles.js";

export const MOST_DRAWN = 400;
/** More tiles than this may need scrolling on a phone, so a finger must start sideways to drag one. */
const MOST_IN_SIGHT = 15;
const KEPT_ORDERS = 20;

/** For each hand, the places of its tiles as they were dragged. */
const orders = kept("hand orders", { entries: /** @type {[string, number[]][]} */ ([]) });

export class HandTiles {
  element = h("div.tiles.hand", { role: "group", "aria-label": "Unused tiles", tabindex: 0 });
  #field;
  #type;
  #picked = /** @type {number[]} */ ([]);

  /** @param {HTMLInputElement} field @param {(typed: string) => unknown} type changes its text */
  constructor(field, type) {
    this.#field = field;
    this.#type = type;
  }

  /**
   * Those that the word in the making has taken are dimmed. The server decides where blanks really go.
   * @param {Pick<Api["ScavengePlay"], "rules" | "hand" | "unused">} play @param {string} typed in upper case
   */
  show(play, typed) {
    const { rules, hand, unused } = play;
    const all = splitTiles(hand);
    const order = new Map(orders.value.entries).get(hand) ?? [...all.keys()];
    const spent = placesOf(without(all, unused), all, order, this.#picked).filter(
      (place) => place !== undefined,
    );
    const left = order.filter((place) => !spent.includes(place)).slice(0, MOST_DRAWN);
    const wanted = splitTiles(typed);
    const exact = placesOf(wanted, all, left, this.#picked);
    const blanks = left.filter((place) => all[place] === "?" && !exact.includes(place));
    const taken = exact.map((place) => place ?? blanks.shift());

    /** @param {number} place */
    const tap = (place) => {
      const others = taken.filter((each) => each !== undefined).filter((each) => each !== place);
      this.#picked = [...spent, ...others, ...(taken.includes(place) ? [] : [place])];
      const letter = wanted[taken.indexOf(place)];
      const at = typed.lastIndexOf(letter);
      if (letter) this.#type(typed.slice(0, at) + typed.slice(at + letter.length));
      else if (all[place] === "?") chooseBlank(rules, (_, kind) => this.#type(typed + kind.tile));
      else this.#type(typed + all[place]);
    };
    /** @param {number} place @param {number} x @param {number} y */
    const drop = (place, x, y) => {
      const target = left[placeAt(this.element, x, y)];
      const isInField = isOn(this.#field, x, y);
      if (!isTouch) this.#field.focus({ preventScroll: true });
      if (isInField && !taken.includes(place)) tap(place);
      if (isInField || target === undefined) return;
      const arranged = moved(order, order.indexOf(place), order.indexOf(target));
      orders.set({ entries: withNewest(orders.value.entries, hand, arranged, KEPT_ORDERS) });
      this.#type(this.#field.value);
    };
    const tiles = left.map((place) => {
      const ghost = () => drawTile(rules, all[place]);
      const tile = drawTile(rules, all[place], {
        onclick: () => tap(place),
        onpointerdown: (event) => drag(event, tile, ghost, (x, y) => drop(place, x, y)),
        tabindex: -1,
        class: taken.includes(place) && "lifted",
      });
      return /** @type {HTMLElement} */ (tile);
    });
    const more = unused.length > MOST_DRAWN && h("span.muted", `and ${unused.length - MOST_DRAWN} more`);
    this.element.classList.toggle("scrolls", unused.length > MOST_IN_SIGHT);
    fill(this.element, tiles, more, !unused.length && h("span.muted", "Every tile is used."));
  }
}

/** @param {string[]} tiles @param {string[]} others */
function without(tiles, others) {
  const counts = new Map();
  for (const tile of others) counts.set(tile, (counts.get(tile) ?? 0) + 1);
  return tiles.filter((tile) => counts.set(tile, (counts.get(tile) ?? 0) - 1).get(tile) < 0);
}
