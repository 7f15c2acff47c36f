// The list of games against the engine. Every one can be reached, a page at a time.

import { action } from "./action.js";
import { link } from "./address.js";
import { ask, hasStatus, remove } from "./api.js";
import { button, count, dialog, fill, h, iconButton, sentence, shortDay } from "./dom.js";
import { outcome, scoreLine } from "./events.js";

const PAGE = 30;
const TITLES = { play: "Your games", review: "Your finished games" };

/** @param {Api["ListedGame"]} game @param {string} page @param {() => unknown} removed */
function drawGame(game, page, removed) {
  const confirm = () =>
    dialog("Delete this game?", [], "Delete", async () => {
      await remove("DELETE /games/{game}", { game: game.id });
      row.remove();
      removed();
    });
  /** @type {HTMLElement} */
  const row = h(
    "div.row",
    h("a.name", { href: link(page, { game: game.id }) }, game.players.join(" v ")),
    h("span.number", scoreLine(game.scores)),
    h("span.pill", { class: game.over && game.winner !== game.seat && "warn" }, outcome(game)),
    h("span.muted.small.number.day", shortDay(game.updated)),
    iconButton("close", "Delete this game", confirm),
  );
  return row;
}

/**
 * A card of the games that `page` can open, each a link to it; or where the server keeps none, why.
 * @param {keyof typeof TITLES} page @param {AbortSignal} signal
 */
export async function listPlayed(page, signal) {
  const list = h("div.list");
  const total = h("span.muted.small");
  const shown = new Set();
  let all = 0;
  /** Games that were begun elsewhere since the first page push the rest down the server's list. */
  let offset = 0;
  const tally = () => {
    fill(total, count(all, "game"));
    more.hidden = offset >= all;
    card.hidden = !all;
  };
  const removed = () => {
    all -= 1;
    offset -= 1;
    tally();
  };
  async function load() {
    const query = { offset, limit: PAGE, finished: page === "review" };
    const found = await ask("GET /games", { query, signal });
    list.append(
      ...found.games.filter(({ id }) => !shown.has(id)).map((game) => drawGame(game, page, removed)),
    );
    for (const { id } of found.games) shown.add(id);
    all = found.count;
    offset += found.games.length;
    tally();
  }
  const more = h("footer", button("Show more", action(load), { class: "quiet" }));
  const card = h("section.card.flush", h("header.row.spread", h("h2", TITLES[page]), total), list, more);
  return load().then(
    () => card,
    (error) => {
      if (!hasStatus(error, 503)) throw error;
      return h("p.notice", `${sentence(error.message)}. So no game is kept.`);
    },
  );
}
