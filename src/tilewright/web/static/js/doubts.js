// @ts-nocheck
// What a setup's `picture` leaves in doubt and what the user has answered, through edits and reloads.
// An answer is a place (`kind`, `row` and `column`, as in a doubt) and the `choice` that belongs there.

import { link } from "./address.js";
import { toast } from "./dom.js";

const STORED = "picture 1";

const isSamePlace = (one, other) => ["kind", "row", "column"].every((key) => one[key] === other[key]);

function noted(picture, answers) {
  const isOpen = (place) => !answers.some((answer) => isSamePlace(answer, place));
  return {
    ...picture,
    doubts: picture.doubts.filter(isOpen),
    answers: [...picture.answers.filter(isOpen), ...answers],
  };
}

/** The setup with `choice` in a place, which is then not in doubt. */
export function settled(setup, rules, { kind, row, column }, choice) {
  const { board, layout, racks } = setup;
  const picture = noted(setup.picture, [{ kind, row, column, choice }]);
  if (kind === "tile")
    return { ...setup, picture, board: board.with(row, board[row].with(column, choice ?? "")) };
  if (kind === "premium") {
    const rows = layout ?? rules.layout;
    if (rows[row][column] === choice) return { ...setup, picture };
    return { ...setup, picture, layout: rows.with(row, [...rows[row]].with(column, choice).join("")) };
  }
  if ((picture.rack[column] || null) === choice) return { ...setup, picture };
  const rack = picture.rack.with(column, choice ?? "");
  return { ...setup, picture: { ...picture, rack }, racks: racks.with(0, rack.join("")) };
}

/** The picture with every doubt answered as it was read. */
export function confirmed(picture) {
  const asRead = ({ kind, row, column, choices }) => ({ kind, row, column, choice: choices[0] });
  return noted(picture, picture.doubts.map(asRead));
}

/** The picture with no doubt or answer of one kind. */
export function without(picture, kind) {
  const others = (places) => places.filter((place) => place.kind !== kind);
  return picture && { ...picture, doubts: others(picture.doubts), answers: others(picture.answers) };
}

/** A setup's picture after `changes`: an edit by hand answers for its place. */
export function stillInDoubt({ board, layout, racks, picture }, rules, changes) {
  if (!picture) return picture;
  const differences = (kind, before, after) =>
    after
      .flatMap((line, row) => [...line].map((held, column) => ({ kind, row, column, choice: held || null })))
      .filter(({ row, column, choice }) => choice !== (before[row][column] || null));
  if (changes.board) return noted(picture, differences("tile", board, changes.board));
  if (changes.layout) return noted(picture, differences("premium", layout ?? rules.layout, changes.layout));
  if (layout && changes.layout === null) return without(picture, "premium");
  if (changes.racks && changes.racks[0] !== racks[0])
    return { ...without(picture, "rack"), isRackTyped: true };
  return picture;
}

/** The `setup` of a second reading, given all that fits of what the user did to the `earlier` one. */
export function answeredAgain(setup, rules, earlier) {
  const { answers, rack, isRackTyped } = earlier.picture;
  const tiles = new Set(rules.tiles.flatMap(({ tile, blank }) => [tile, blank]));
  const fits = ({ kind, choice }) =>
    (kind !== "rack" || rack.length === setup.picture.rack.length) &&
    (kind === "premium" || !choice || tiles.has(choice));
  const fitting = answers.filter(fits);
  let again = fitting.reduce((sofar, answer) => settled(sofar, rules, answer, answer.choice), setup);
  let isWhole = fitting.length === answers.length;
  for (const seat of isRackTyped ? [0, 1] : [1]) {
    const typed = earlier.racks[seat];
    if ((typed.match(/\[.*?\]|./gu) ?? []).every((tile) => tiles.has(tile))) {
      again = { ...again, racks: again.racks.with(seat, typed) };
      if (seat === 0) again.picture = { ...without(again.picture, "rack"), isRackTyped };
    } else isWhole = false;
  }
  if (!isWhole) toast("Some of your corrections do not fit these rules. Back brings them back.", "warn");
  return earlier.scores.some(Boolean) ? { ...again, scores: earlier.scores } : again;
}

/** Keep the doubts of the position at `address` for this tab. The file itself is too big to keep. */
export function keepPicture(address, picture) {
  const kept = { at: link("analyse", address), picture: { ...picture, file: null } };
  try {
    sessionStorage.setItem(STORED, JSON.stringify(kept));
  } catch {
    if (picture.doubts.length)
      toast("Check the places in doubt before you reload: they cannot be kept.", "warn");
  }
}

export function keptPicture(address) {
  const kept = JSON.parse(sessionStorage.getItem(STORED));
  return kept?.at === link("analyse", address) ? kept.picture : null;
}
