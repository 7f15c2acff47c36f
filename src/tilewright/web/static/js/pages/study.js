// Anagram cards.

import { mountCards } from "../decks.js";
import { fill, h } from "../dom.js";

/** @param {HTMLElement} root @param {Visit} visit */
export function mount(root, visit) {
  const column = h("div.column.stack.studying", h("h1.unseen", "Study"));
  fill(root, column);
  return mountCards(column, visit);
}
