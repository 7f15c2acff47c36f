// What a setup's `picture` leaves in doubt and what the user has answered, through edits.
// An answer is a place (`kind`, `row` and `column`, as in a doubt) and the `choice` that belongs there.

import { toast } from "./dom.js";

/**
 * @typedef {Pick<Api["Doubt"], "kind" | "row" | "column">} Place
 * @typedef {Place & {choice: string | null}} Answered
 * @typedef {Omit<Api["Reading"], "position">
 *   & {file: File | null, answers: Answered[], isRackTyped?: boolean, isClosed?: boolean}} Picture
 * @typedef {{board: string[][], layout: string[] | null, racks: string[], scores: number[], picture: Picture | null}} Setup
 */

/** @param {Place} one @param {Place} other */
const isSamePlace = (one, other) =>
  one.kind === other.kind && one.row === other.row && one.column === other.column;

/** @param {Picture} picture @param {Answered[]} answers @returns {Picture} */
function noted(picture, answers) {
  /** @param {Place} place */
  const isOpen = (place) => !answers.some((answer) => isSamePlace(answer, place));
  return {
    ...picture,
    doubts: picture.doubts.filter(isOpen),
    answers: [...picture.answers.filter(isOpen), ...answers],
  };
}

/**
 * The setup with `choice` in a place, which is then not in doubt.
 * @param {Setup} setup @param {Api["Rules"]} rules @param {Place} place @param {string | null} choice @returns {Setup}
 */
export function settled(setup, rules, place, choice) {
  const { board, layout, racks } = setup;
  if (!setup.picture) return setup;
  const [{ kind, column }, row] = [place, place.row ?? 0];
  const picture = noted(setup.picture, [{ kind, row: place.row, column, choice }]);
  if (kind === "tile")
    return { ...setup, picture, board: board.with(row, board[row].with(column, choice ?? "")) };
  if (kind === "premium") {
    const rows = layout ?? rules.layout;
    if (rows[row][column] === choice) return { ...setup, picture };
    return { ...setup, picture, layout: rows.with(row, [...rows[row]].with(column, choice ?? ".").join("")) };
  }
  if ((picture.rack[column] || null) === choice) return { ...setup, picture };
  const rack = picture.rack.with(column, choice ?? "");
  return { ...setup, picture: { ...picture, rack }, racks: racks.with(0, rack.join("")) };
}

/** The picture with every doubt answered as it was read. @param {Picture} picture */
export function confirmed(picture) {
  /** @param {Api["Doubt"]} doubt */
  const asRead = ({ kind, row, column, choices }) => ({ kind, row, column, choice: choices[0] });
  return noted(picture, picture.doubts.map(asRead));
}

/** The picture with no doubt or answer of one kind. @param {Picture | null} picture @param {Place["kind"]} kind */
export function without(picture, kind) {
  /** @template {Place} Each @param {Each[]} places */
  const others = (places) => places.filter((place) => place.kind !== kind);
  return picture && { ...picture, doubts: others(picture.doubts), answers: others(picture.answers) };
}

/**
 * A setup's picture after `changes`: an edit by hand answers for its place.
 * @param {Setup} setup @param {Api["Rules"]} rules @param {Partial<Setup>} changes
 */
export function stillInDoubt({ board, layout, racks, picture }, rules, changes) {
  if (!picture) return picture;
  /** @param {Place["kind"]} kind @param {(string | string[])[]} before @param {(string | string[])[]} after */
  const differences = (kind, before, after) =>
    after
      .flatMap((line, row) => [...line].map((held, column) => ({ kind, row, column, choice: held || null })))
      .filter(({ row, column, choice }) => choice !== (before[row][column] || null));
  if (changes.board) return noted(picture, differences("tile", board, changes.board));
  if (changes.layout) return noted(picture, differences("premium", layout ?? rules.layout, changes.layout));
  if (layout && changes.layout === null) return without(picture, "premium");
  if (changes.racks && changes.racks[0] !== racks[0]) return withTypedRack(picture);
  return picture;
}

/** @param {Picture | null} picture */
function withTypedRack(picture) {
  const rest = without(picture, "rack");
  return rest && { ...rest, isRackTyped: true };
}

/**
 * The `setup` of a second reading, given all that fits of what the user did to the `earlier` one.
 * @param {Setup} setup @param {Api["Rules"]} rules @param {Setup} earlier
 */
export function answeredAgain(setup, rules, earlier) {
  if (!earlier.picture) return setup;
  const { answers, rack, isRackTyped } = earlier.picture;
  const tiles = new Set(rules.tiles.flatMap(({ tile, blank }) => [tile, blank]));
  /** @param {Answered} answer */
  const fits = ({ kind, choice }) =>
    (kind !== "rack" || rack.length === setup.picture?.rack.length) &&
    (kind === "premium" || !choice || tiles.has(choice));
  const fitting = answers.filter(fits);
  let again = fitting.reduce((sofar, answer) => settled(sofar, rules, answer, answer.choice), setup);
  let isWhole = fitting.length === answers.length;
  for (const seat of isRackTyped ? [0, 1] : [1]) {
    const typed = earlier.racks[seat];
    if (
      (typed.match(/\[.*?\]|./gu) ?? []).every((tile) => tiles.has(tile) || tiles.has(tile.toUpperCase()))
    ) {
      again = { ...again, racks: again.racks.with(seat, typed) };
      if (seat === 0) again.picture = withTypedRack(again.picture);
    } else isWhole = false;
  }
  if (!isWhole) toast("Some of your corrections do not fit these rules. Undo brings them back.", "warn");
  return earlier.scores.some(Boolean) ? { ...again, scores: earlier.scores } : again;
}
