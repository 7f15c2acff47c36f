// Words as study lists give them: with their hooks and their meanings.

import { count, dialog, h, sentence, toast } from "./dom.js";

/** @typedef {Pick<Api["CardWord"], "front" | "back" | "inner_front" | "inner_back" | "definition">} Hooked */

/** @param {string[]} letters */
const hookLetters = (letters) =>
  letters.join(letters.some(({ length }) => length > 1) ? " " : "").toLowerCase();

/**
 * A word between its hooks, with its meaning. A dot marks an end whose tile can be taken off.
 * @param {Hooked} hooks @param {Child} word @param {Child} [note]
 */
export function drawHooked({ front, back, inner_front, inner_back, definition }, word, note) {
  /** @param {string} side @param {string[]} letters */
  const hooks = (side, letters) =>
    h(`span.hook.${side}`, letters.length > 0 && [h("span.unseen", `${side} hooks `), hookLetters(letters)]);
  /** @param {boolean} isInner */
  const dot = (isInner) => h("span.inner", isInner && "·");
  return h(
    "li.hooked",
    hooks("front", front),
    h("span.stem", dot(inner_front), word, dot(inner_back)),
    hooks("back", back),
    h("span.note.muted.small", note),
    h("span.meaning.muted", definition),
  );
}

/** Say what came of adding cards; in a dialog, if anything was left out or in doubt. @param {Api["CardsAdded"]} added */
export function tellOfCards({ added, known, skipped, skipped_examples, warnings }) {
  const others = known ? `; ${count(known, "alphagram")} had ${known === 1 ? "one" : "cards"} already` : "";
  const outcome = `Added ${count(added, "card")}${others}.`;
  if (!(skipped || warnings.length)) return toast(outcome);
  const examples = skipped_examples.join(", ") + (skipped > skipped_examples.length ? "…" : "");
  dialog("Check these cards", [
    h("p", outcome),
    skipped > 0 &&
      h(
        "p.notice",
        `Left out ${skipped.toLocaleString("en")} whose letters make no word of the list: ${examples}`,
      ),
    warnings.map((text) => h("p.notice", sentence(text))),
  ]);
}
