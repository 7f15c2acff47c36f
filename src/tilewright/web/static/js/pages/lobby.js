// Starting a game, from the beginning or from a position, and the list of saved ones.

import { action } from "../action.js";
import { aboutPosition, addressed, link } from "../address.js";
import { ask, perform, refusal } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import { field, fill, h, select, sentence } from "../dom.js";
import { CHALLENGE_RULES, points } from "../events.js";
import { keepNewGame, lastNewGame } from "../kept.js";
import { listPlayed } from "../played.js";
import { inBag } from "../tiles.js";

const CLOCKS = [
  ["", "None"],
  ...[3, 5, 10, 15, 20, 25, 45].map((minutes) => [`${minutes}`, `${minutes} minutes`]),
];
const FIRST = [
  ["random", "At random"],
  ["you", "You"],
  ["engine", "The engine"],
];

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
        h("strong", `The player on turn has ${scores.map(points).join(" against ")}`),
        racks[0] && `, and holds ${racks[0]}`,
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
  const games = position ? null : await listPlayed("play", signal);
  const last = lastNewGame();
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
    keepNewGame(settings());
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
    h("button.button.primary.large.start-game", "Start game"),
  );
  const title = position ? "Play on against the engine" : "Play the engine";
  const header = h("header", h("h1", title), h("p.muted", "Games are saved at every move."));
  const lobby = position && h("a", { href: link("play") }, "Your games, or a new one");
  fill(root, h("div.column.stack", header, form, games, lobby));
}
