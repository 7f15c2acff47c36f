// Choosing tiles to exchange.

import { dialog, h } from "./dom.js";
import { drawTile, kindOf } from "./tiles.js";

/**
 * Typing a letter chooses its tile too. `submit` gets the move as text.
 * @param {Api["Position"]} position @param {(move: string) => unknown} submit @param {string} [warning]
 */
export function chooseExchange({ rules, rack }, submit, warning = "") {
  /** @param {number} index */
  const isChosen = (index) => tiles[index].ariaPressed === "true";
  /** @param {number} index */
  const toggle = (index) => tiles[index]?.setAttribute("aria-pressed", `${!isChosen(index)}`);
  /** @type {HTMLElement[]} */
  const tiles = rack.map((tile, index) =>
    drawTile(rules, tile, { onclick: () => toggle(index), "aria-pressed": false }),
  );
  const box = dialog(
    "Choose tiles to exchange",
    [h("div.rack", tiles), h("p.notice", warning)],
    "Exchange",
    () => {
      const chosen = rack.filter((_, index) => isChosen(index));
      if (!chosen.length) throw new Error("choose at least one tile");
      return submit(`exchange ${chosen.join("")}`);
    },
  );
  box.addEventListener("keydown", (event) => {
    const typed = kindOf(rules, event.key)?.tile;
    if (!typed || event.ctrlKey || event.metaKey) return;
    const unchosen = rack.findIndex((tile, index) => tile === typed && !isChosen(index));
    toggle(unchosen < 0 ? rack.lastIndexOf(typed) : unchosen);
    box.querySelector("footer")?.querySelectorAll("button")[1].focus();
  });
}
