// The questions of the page for entering a game. Each passes its answer to `change`, and stays open if that throws.

import { Choices } from "./choices.js";
import { dialog, field, h, lettersInput, select } from "./dom.js";
import { CHALLENGE_RULES } from "./events.js";

/** @typedef {Api["EnteredGame"]} Entered */

/**
 * The players, the rules and the word list. A game that is being amended keeps its rules and its list.
 * @param {Entered} entered @param {Api["Options"]} options @param {(changes: Partial<Entered>) => unknown} change
 */
export function askSetting(entered, options, change) {
  const names = [0, 1, 2, 3].map((seat) =>
    h("input", { value: entered.players[seat] ?? "", maxlength: 100, required: seat < 2 }),
  );
  const title = h("input", { value: entered.title, placeholder: "Spring Open, round 3, 2026-03-14" });
  const knowsList = h("input", { type: "checkbox", checked: entered.knows_list });
  const choices = new Choices(options, entered, () => {
    knowsList.checked = true;
  });
  const challenge = select(Object.entries(CHALLENGE_RULES), entered.challenge);
  const labels = ["First player", "Second player", "Third, if any", "Fourth, if any"];
  const content = [
    [0, 2].map((first) =>
      h(
        "div.row",
        [first, first + 1].map((seat) => field(labels[seat], names[seat])),
      ),
    ),
    field("Title", title),
    entered.game == null && [
      h("div.row.wrap", choices.fields),
      choices.advice,
      h(
        "label.row.small",
        knowsList,
        "The game was played with this list, so a word that it lacks is a phony",
      ),
      field("Challenges", challenge),
    ],
  ];
  dialog("Players and rules", content, "Done", () =>
    change({
      players: names.map(({ value }) => value.trim()).filter((name, seat) => name || seat < 2),
      title: title.value,
      ...(entered.game == null && {
        ...choices.value,
        knows_list: knowsList.checked,
        challenge: challenge.value,
      }),
    }),
  );
}

/** @param {(move: string) => unknown} change */
export function askExchange(change) {
  const tiles = lettersInput({ required: true, maxlength: 60, placeholder: "QUV, or 3" });
  const content = field("The tiles, or how many", tiles);
  dialog("Exchange", content, "Exchange", () =>
    change(`exchange ${tiles.value.replace(/\s/g, "").toUpperCase()}`),
  );
}

/**
 * A turn's recorded score, the points of its challenge, and its note.
 * @param {Api["EnteredTurn"]} turn @param {boolean} isPlay @param {(changes: Partial<Api["EnteredTurn"]>) => unknown} change
 */
export function askDetails(turn, isPlay, change) {
  const score = h("input", {
    type: "number",
    min: 0,
    max: 9999,
    value: turn.score,
    placeholder: "As on the board",
  });
  const points = h("input", {
    type: "number",
    min: -99,
    max: 99,
    value: turn.points,
    placeholder: "By the rule",
  });
  const note = h("textarea", { rows: 3 }, turn.note);
  /** @param {HTMLInputElement} input */
  const numberIn = (input) => (input.value ? input.valueAsNumber : null);
  const content = [
    isPlay && field("The score that was recorded", score),
    turn.challenge === "valid" && field("The challenge’s bonus, or below 0 the challenger’s penalty", points),
    field("Note", note),
  ];
  dialog("Score and note", content, "Done", () =>
    change({ score: numberIn(score), points: numberIn(points), note: note.value }),
  );
}

/** @param {Entered} entered @param {(changes: Partial<Entered>) => unknown} change */
export function askTimePenalties({ players, closing }, change) {
  const penalties = closing.filter(({ kind }) => kind === "time_penalty");
  const others = closing.filter(({ kind }) => kind !== "time_penalty");
  const inputs = players.map((_, seat) => {
    const lost = penalties.reduce((sum, each) => sum - (each.seat === seat ? each.score : 0), 0);
    return h("input", { type: "number", min: 0, max: 9999, value: lost });
  });
  const keep = h("input", { type: "checkbox", checked: true });
  const content = [
    inputs.map((input, seat) => field(`Points that ${players[seat]} lost`, input)),
    others.length > 0 &&
      h("label.row.small", keep, "Keep the leftovers as the record counted them, not by the rules"),
  ];
  dialog("Time penalties", content, "Done", () => {
    const lost = inputs.flatMap(({ valueAsNumber }, seat) =>
      valueAsNumber
        ? { seat, kind: /** @type {const} */ ("time_penalty"), tiles: "", score: -valueAsNumber }
        : [],
    );
    return change({ closing: [...(keep.checked ? others : []), ...lost] });
  });
}
