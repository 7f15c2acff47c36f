// Starting a game, from the beginning or from a position, and the list of saved ones.

import { action } from "../action.js";
import { aboutPosition, addressed, link } from "../address.js";
import { ask, perform, refusal, remove } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import { button, count, dialog, field, fill, h, iconButton, select, sentence } from "../dom.js";
import { CHALLENGE_RULES, outcome, scoreLine } from "../events.js";
import { inBag } from "../tiles.js";

const PAGE = 30;
const CLOCKS = [
  ["", "None"],
  ...[3, 5, 10, 15, 20, 25, 45].map((minutes) => [`${minutes}`, `${minutes} minutes`]),
];
const FIRST = [
  ["random", "At random"],
  ["you", "You"],
  ["engine", "The engine"],
];
/** The form as it was last filled in. The dialog of word lists writes there too. */
const STORED = "new game";

/** @param {Api["ListedGame"]} game @param {string} page @param {() => unknown} [removed] */
function drawGame(game, page, removed) {
  const confirm = () =>
    dialog("Delete this game?", [], "Delete", async () => {
      await remove("DELETE /games/{game}", { game: game.id });
      row.remove();
      removed?.();
    });
  const day = new Date(game.updated).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  /** @type {HTMLElement} */
  const row = h(
    "div.row",
    h("a.name", { href: link(page, { game: game.id }) }, game.players.join(" v ")),
    h("span.number", scoreLine(game.scores)),
    h("span.pill", { class: game.over && game.winner !== game.seat && "warn" }, outcome(game)),
    h("span.muted.small.number.day", day),
    iconButton("close", "Delete this game", confirm),
  );
  return row;
}

/**
 * A card of saved games, each a link to `page`; nothing if there are none.
 * @param {string} title @param {Api["ListedGame"][]} games @param {string} page
 */
export function drawGames(title, games, page) {
  const rows = games.map((game) => drawGame(game, page));
  return rows.length > 0 && h("section.card.flush", h("header", h("h2", title)), h("div.list", rows));
}

/** Every game can be reached, a page at a time. @param {AbortSignal} signal */
async function listGames(signal) {
  const list = h("div.list");
  const total = h("span.muted.small");
  const shown = new Set();
  let all = 0;
  const tally = () => {
    fill(total, count(all, "game"));
    more.hidden = list.childElementCount >= all;
    card.hidden = !all;
  };
  const removed = () => {
    all -= 1;
    tally();
  };
  async function load() {
    const page = await ask("GET /games", { query: { offset: list.childElementCount, limit: PAGE }, signal });
    for (const game of page.games.filter(({ id }) => !shown.has(id)))
      list.append(drawGame(game, "play", removed));
    for (const { id } of page.games) shown.add(id);
    all = page.count;
    tally();
  }
  const more = h("footer", button("Show more", action(load), { class: "quiet" }));
  const card = h("section.card.flush", h("header.row.spread", h("h2", "Your games"), total), list, more);
  await load();
  return card;
}

/** @param {Api["StudiedPosition"]} position */
function drawStart(position) {
  const board = new Board();
  board.set({ rules: position.rules, tiles: position.board });
  board.element.inert = true;
  const { rules, lexicon, racks, scores, problem, ending_reason: ending } = position;
  const obstacle = problem ?? (ending && `the game is over: ${ending}`);
  return h(
    "div.from-position",
    board.element,
    h(
      "div.stack",
      h(
        "p",
        h("strong", `${scoreLine(scores)} to the player on turn`),
        racks[0] && `, who holds ${racks[0]}`,
      ),
      h(
        "p.muted",
        `${rules.name} rules, ${lexicon}, ${inBag(position)} in the bag. Tiles that are not known are dealt at random.`,
      ),
      obstacle && h("p.notice.bad", sentence(obstacle)),
    ),
  );
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mountLobby(root, { params, options, signal }) {
  const position = params.cgp ? await ask("POST /position", { body: addressed(params), signal }) : null;
  const games = position ? null : await listGames(signal);
  const stored = () => JSON.parse(localStorage.getItem(STORED) ?? "{}");
  const last = stored();
  const installed = options.lexicons.some((list) => list.name === last.lexicon);
  const choices = position ? null : new Choices(options, installed ? last : {}, keep, { learned: () => {} });
  const name = h("input", { value: last.name ?? "You", maxlength: 40, required: true });
  const challenge = select(Object.entries(CHALLENGE_RULES), last.challenge);
  const first = position ? select(FIRST.slice(1), params.first) : select(FIRST, last.first);
  const clock = select(CLOCKS, `${last.minutes}`);
  const radios = options.levels.map(({ name }) =>
    h("input", { type: "radio", name: "level", value: name, checked: name === (last.level ?? "casual") }),
  );
  const levels = options.levels.map(({ name, about }, index) =>
    h("label.level", radios[index], h("strong", name), h("span.muted.small", about)),
  );
  const settings = () => ({
    level: radios.find((radio) => radio.checked)?.value,
    name: name.value,
    challenge: challenge.value,
    minutes: Number(clock.value) || null,
    ...(choices && { ...choices.value, first: first.value }),
  });
  function keep() {
    localStorage.setItem(STORED, JSON.stringify({ ...stored(), ...settings() }));
  }
  const problem = h("p.notice.bad", { role: "alert" });
  const onsubmit = action(async () => {
    const body = /** @type {Api["NewGame"]} */ ({
      ...settings(),
      ...(position && aboutPosition(position)),
      first: first.value,
    });
    const game = await perform("POST /games", { body }).catch(
      refusal((text) => fill(problem, sentence(text))),
    );
    if (game && !signal.aborted) location.assign(link("play", { game: game.id }));
  });
  const form = h(
    "form.card",
    { onsubmit, oninput: keep },
    position && drawStart(position),
    h("fieldset.levels", { "aria-label": "Level" }, levels),
    h("div.row.wrap", field("Your name", name), choices?.fields),
    choices?.advice,
    h(
      "div.row.wrap.ends",
      field("Challenges", challenge),
      field(position ? "On turn" : "First move", first),
      field("Your clock", clock),
    ),
    problem,
    h("button.button.primary.large", "Start game"),
  );
  const title = position ? "Play on against the engine" : "Play the engine";
  const header = h("header", h("h1", title), h("p.muted", "Games are saved at every move."));
  const lobby = position && h("a", { href: link("play") }, "Your games, or a new one");
  fill(root, h("div.column.stack", header, form, games, lobby));
}
