// Tiles as the API writes them: "A" is a tile, "a" a played blank, "?" a blank and "[CH]" one tile.

import { count, dialog, fill, h } from "./dom.js";

/** @param {string} tile */
export const face = (tile) => tile.replace(/[[\]]/g, "");
/** @param {string} text @returns {string[]} */
export const splitTiles = (text) => text.match(/\[[^\]]*\]|[^\s[\]]/gu) ?? [];

/** @template Item @param {Item[]} items */
export function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}

/**
 * Give each of the `wanted` tiles a place of its own among `places`, or none. Of alike tiles, those that the
 * user `picked` go first, so that the one that was touched is the one that is used.
 * @param {string[]} wanted @param {string[]} tiles by place @param {number[]} places @param {number[]} picked
 */
export function placesOf(wanted, tiles, places, picked) {
  const free = new Set([...picked.filter((place) => places.includes(place)), ...places]);
  return wanted.map((tile) => {
    const found = [...free].find((place) => tiles[place] === tile);
    if (found !== undefined) free.delete(found);
    return found;
  });
}

/** The entry of `rules.tiles` for a tile, played blank or typed letter. @param {Api["Rules"]} rules @param {string} tile */
export const kindOf = (rules, tile) =>
  rules.tiles.find((kind) => face(kind.tile) === face(tile) || face(kind.blank) === face(tile));

/** @param {Api["Rules"]} rules @param {string} tile */
export const isBlank = (rules, tile) => tile === "?" || kindOf(rules, tile)?.tile !== tile;

/** @param {Api["Rules"]} rules @param {string} tile */
export function describe(rules, tile) {
  if (tile === "?") return "blank";
  return `${isBlank(rules, tile) ? "blank " : ""}${face(kindOf(rules, tile)?.tile ?? tile)}`;
}

/**
 * A tile's picture; a button if it has `onclick`.
 * @param {Api["Rules"]} rules @param {string} tile @param {Attributes} [attributes]
 */
export function drawTile(rules, tile, attributes = {}) {
  const kind = kindOf(rules, tile);
  const blank = isBlank(rules, tile);
  const letters = tile === "?" ? "" : face(kind?.tile ?? tile);
  const selector = `${attributes.onclick ? "button" : "span"}.tile${blank ? ".blank" : ""}`;
  const label = attributes.onclick && { type: "button", "aria-label": describe(rules, tile) };
  return h(
    selector + (letters.length > 1 ? ".long" : !blank && kind && kind.value > 9 ? ".dear" : ""),
    { ...label, ...attributes },
    h("b", letters),
    !blank && h("small", kind?.value),
  );
}

/**
 * Ask which letter a blank stands for.
 * @param {Api["Rules"]} rules @param {(played: string, kind: Api["TileKind"]) => unknown} choose
 */
export function chooseBlank(rules, choose) {
  /** @param {Api["TileKind"]} kind */
  const pick = (kind) => {
    box.close();
    choose(kind.blank, kind);
  };
  const letters = rules.tiles.filter((kind) => kind.tile !== "?");
  const keys = letters.map((kind) => drawTile(rules, kind.tile, { onclick: () => pick(kind) }));
  const box = dialog("The blank stands for", h("div.tiles", keys));
  box.addEventListener("keydown", (event) => {
    const kind = kindOf(rules, event.key);
    if (!kind || !letters.includes(kind)) return;
    event.preventDefault();
    pick(kind);
  });
}

/**
 * Show how many of each tile are unseen. `makeKey` may make them buttons.
 * @param {Element} element @param {Api["Position"]} position
 * @param {(kind: Api["TileKind"], content: Child) => Element} [makeKey]
 */
export function drawUnseen(element, position, makeKey = (_kind, content) => h("span.key", content)) {
  const [blank, ...letters] = position.rules.tiles;
  const keys = [...letters, blank].map((kind) => {
    const left = position.unseen[kind.tile] ?? 0;
    const key = makeKey(kind, [face(kind.tile), h("small", left)]);
    key.classList.toggle("gone", !left);
    return key;
  });
  fill(element, keys);
}

/** The tiles that a rack lacks are on it, not in the bag. @param {Api["Snapshot"]} position */
export const inBag = ({ bag, missing }) => bag - missing;

/** @param {Api["Position"]} position */
export function unseenSummary(position) {
  const { rules, unseen } = position;
  /** @param {Api["TileKind"][]} kinds */
  const total = (kinds) => kinds.reduce((sum, kind) => sum + (unseen[kind.tile] ?? 0), 0);
  const vowels = total(rules.tiles.filter((kind) => kind.vowel));
  return `${total(rules.tiles)} unseen · ${count(vowels, "vowel")} · ${inBag(position)} in the bag`;
}
