// @ts-nocheck
// Starting a game, and the list of saved ones.

import { link } from "../address.js";
import { ask, send } from "../api.js";
import { Choices } from "../choices.js";
import { dialog, field, fill, h, iconButton, select } from "../dom.js";

const CHALLENGES = [
  ["void", "Valid words only"],
  ["single", "Single: no penalty"],
  ["double", "Double: lose a turn"],
  ["5pt", "5 points"],
  ["10pt", "10 points"],
  ["5pt-word", "5 points a word"],
  ["10pt-word", "10 points a word"],
  ["10pt-penalty", "Challenger loses 10"],
];
const FIRST = [
  ["random", "At random"],
  ["you", "You"],
  ["engine", "The engine"],
];

export function outcome({ over, winner, seat, resigned }) {
  if (!over) return "In progress";
  if (resigned) return "You resigned";
  if (winner === null) return "A tie";
  return winner === seat ? "You won" : "You lost";
}

/** A card of saved games, each a link to `page`; nothing if there are none. */
export function drawGames(title, games, page) {
  const rows = games.map((game) => {
    const remove = () =>
      dialog("Delete this game?", [], "Delete", async () => {
        await send("DELETE /games/{game}", { path: { game: game.id } });
        row.remove();
      });
    const day = new Date(game.updated).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    const row = h(
      "div.row",
      h("a.name", { href: link(page, { game: game.id }) }, game.players.join(" v ")),
      h("span.number", game.scores.join("–")),
      h("span.pill", { class: game.over && game.winner !== game.seat && "warn" }, outcome(game)),
      h("span.muted.small.number.day", day),
      iconButton("close", "Delete this game", remove),
    );
    return row;
  });
  return rows.length > 0 && h("section.card.flush", h("header", h("h2", title)), h("div.list", rows));
}

export async function mountLobby(root, { options, signal }) {
  const { games } = await ask("GET /games", { signal });
  const last = JSON.parse(localStorage.getItem("new game") ?? "{}");
  const installed = options.lexicons.some((list) => list.name === last.lexicon);
  const choices = new Choices(options, installed ? last : {}, undefined, { learned: () => {} });
  const name = h("input", { value: last.name ?? "You", maxlength: 40, required: true });
  const challenge = select(CHALLENGES, last.challenge);
  const first = select(FIRST, last.first);
  const levels = options.levels.map(({ name, about }) => {
    const radio = h("input", {
      type: "radio",
      name: "level",
      value: name,
      checked: name === (last.level ?? "casual"),
    });
    return h("label.level", radio, h("strong", name), h("span.muted.small", about));
  });
  async function onsubmit(event) {
    event.preventDefault();
    const level = new FormData(event.target).get("level");
    const body = {
      ...choices.value,
      level,
      name: name.value,
      challenge: challenge.value,
      first: first.value,
    };
    const game = await ask("POST /games", { body, signal });
    localStorage.setItem("new game", JSON.stringify(body));
    location.assign(link("play", { game: game.id }));
  }
  const form = h(
    "form.card",
    { onsubmit },
    h("fieldset.levels", { "aria-label": "Level" }, levels),
    h("div.row.wrap", field("Your name", name), choices.fields),
    choices.advice,
    h("div.row.wrap.ends", field("Challenges", challenge), field("First move", first)),
    h("button.button.primary.large", "Start game"),
  );
  const header = h("header", h("h1", "Play the engine"), h("p.muted", "Games are saved at every move."));
  fill(root, h("div.column.stack", header, form, drawGames("Your games", games, "play")));
}
