// The words for what happens in a game. Every page takes them from here.

import { count, sentence } from "./dom.js";

/**
 * One thing that happened. `challenger` is the seat whose challenge led to it, `invalid` the words for
 * which a play came off, and `tiles` the leftovers that were counted.
 * @typedef {Pick<Api["Event"], "seat" | "kind" | "move" | "score" | "total">
 *   & {challenger?: number | null, invalid?: string[], tiles?: string | null}} GameEvent
 */

/** @type {Record<string, string>} */
export const CHALLENGE_RULES = {
  void: "Valid words only",
  single: "Single: no penalty",
  double: "Double: lose a turn",
  triple: "Triple: lose the game",
  "5pt": "5 points",
  "10pt": "10 points",
  "5pt-word": "5 points a word",
  "10pt-word": "10 points a word",
  "10pt-penalty": "Challenger loses 10",
};

/** Where no label says what it is the rule for. @param {string} rule */
export const challengeRule = (rule) => `challenges: ${CHALLENGE_RULES[rule].toLowerCase().replace(":", ",")}`;

/** A figure, with a true minus sign. @param {number | string} score */
export const points = (score) => String(score).replace("-", "−");

/** @param {number[]} scores */
export const scoreLine = (scores) => scores.map(points).join(scores.some((each) => each < 0) ? " to " : "–");

/** Seconds as "24:05", or past the end as "−0:12". @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.abs(Math.ceil(seconds));
  return `${seconds <= -1 ? "−" : ""}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** The list is named, since another may have the words. @param {string[]} words @param {string} lexicon */
export const notInList = (words, lexicon) => `Not in ${lexicon}: ${words.join(", ")}`;

/**
 * What a sheet says in place of a move; null for a move that speaks for itself.
 * @param {Omit<Partial<GameEvent>, "kind"> & {kind: GameEvent["kind"] | "start" | "correction" | "resignation"}} event
 */
export function eventName({ kind, challenger, invalid, tiles }) {
  switch (kind) {
    case "start":
      return "so far";
    case "correction":
      return "total corrected";
    case "resignation":
      return "resigned";
    case "pass":
      return challenger == null ? null : "turn lost to a failed challenge";
    case "withdrawn":
      return invalid?.length ? `challenged off: ${invalid.join(", ")}` : "challenged off";
    case "challenge_bonus":
      return "challenge bonus";
    case "challenge_penalty":
      return "failed challenge";
    case "end_points":
      return tiles ? `went out; ${tiles} left over` : "went out";
    case "end_penalty":
      return `${tiles || "tiles"} left over`;
    case "time_penalty":
      return "time penalty";
    default:
      return null;
  }
}

/**
 * An event as a sentence. The seat `you` is spoken to.
 * @param {GameEvent} event @param {string[]} players @param {number | null} [you]
 */
export function tell({ seat, kind, move, score, challenger, invalid = [], tiles }, players, you = null) {
  /** @param {number} each */
  const name = (each) => (each === you ? "you" : players[each]);
  const [who, whose] = [name(seat), seat === you ? "your" : `${players[seat]}’s`];
  const cost = count(Math.abs(score), "point");
  const challenged =
    challenger == null ? `${whose} play was challenged` : `${name(challenger)} challenged ${whose} play`;
  const why = invalid.length ? `${invalid.join(", ")} ${invalid.length > 1 ? "are" : "is"}` : "it is";
  const words = {
    play: `${who} played ${move} for ${score}${challenger == null ? "" : `, and ${name(challenger)} challenged it, but it is valid`}`,
    exchange: `${who} exchanged ${move?.replace(/^exchange /, "").replace(/^\d+$/, (n) => count(+n, "tile"))}`,
    pass: challenger == null ? `${who} passed` : `${who} challenged a valid play, and lost the turn`,
    withdrawn: `${challenged}: ${why} not valid, so it came off with its ${cost}, and the turn is lost`,
    challenge_bonus: `${challenged}, but it is valid${score ? ` and earns ${cost} more` : ", and stands"}`,
    challenge_penalty: `${who} challenged a valid play, and lost ${cost}`,
    end_points: `${who} went out, and gained ${cost} for ${tiles || "the tiles left over"}`,
    end_penalty: `${who} lost ${cost} for holding ${tiles || "tiles"}`,
    time_penalty: `${who} went over time, and lost ${cost}`,
  }[kind];
  return `${words.startsWith("you") ? sentence(words) : words}.`;
}

/** @param {Pick<Api["Game"], "over" | "winner" | "seat" | "resigned">} game */
export function outcome({ over, winner, seat, resigned }) {
  if (!over) return "In progress";
  if (resigned) return "You resigned";
  if (winner === null) return "A tie";
  return winner === seat ? "You won" : "You lost";
}

/** Such as `Ann-v-Bob-2026-03-14.gcg`. @param {string[]} players @param {Date | string | null} [date] */
export function gameFileName(players, date = null, suffix = "gcg") {
  const names = players.map((name) => (name.match(/[\p{L}\d]+/gu) ?? ["player"]).join("-").slice(0, 24));
  const day = date && new Date(date).toLocaleDateString("sv");
  return `${[names.join("-v-"), day].filter(Boolean).join("-")}.${suffix}`;
}

/** What decides a game's scores and its end, as pairs of a name and a text. @param {Api["Position"]} position */
export function describeRules({ rules, lexicon }) {
  const times = ["", "the value", "twice the value"];
  const limits = [
    rules.scoreless_limit > 0 && `${count(rules.scoreless_limit, "scoreless turn")}`,
    rules.pass_limit > 0 && `${rules.pass_limit} passes`,
  ].filter(Boolean);
  const out = [
    rules.out_bonus > 0 && `gains ${times[rules.out_bonus]} of the tiles left over`,
    rules.out_penalty > 0 && "costs their holder their value",
  ].filter(Boolean);
  const stall = rules.stall_penalty
    ? `, and each player loses ${times[rules.stall_penalty]} of their tiles`
    : "";
  return [
    ["Rules", `${rules.name}${rules.custom_layout ? ", with its own premiums" : ""}`],
    ["Word list", lexicon],
    ["Challenges", CHALLENGE_RULES[rules.challenge]],
    ["Bingo", `${rules.bingo_bonus} points for ${rules.rack_size} tiles`],
    ["Exchanges", `With ${Math.max(1, rules.exchange_minimum)} or more in the bag`],
    ...(rules.last_turns ? [["Empty bag", "Each player has one more turn"]] : []),
    ["Going out", sentence(out.join(", and ") || "earns nothing")],
    ["Stalling", `The game ends after ${limits.join(" or ")} in a row${stall}`],
  ];
}

/** What to say before a move that may end a game, or "". @param {Api["Game"]} game @param {"pass" | "exchange"} kind */
export function endingWarning({ ends_game: ends, lets_game_end: lets, players, seat, position }, kind) {
  const isLast = ends.includes("play");
  const cost =
    position.rules.stall_penalty && !isLast
      ? ", and each player loses points for the tiles that they hold"
      : "";
  if (ends.includes(kind)) return `This ends the game${cost}.`;
  return lets.includes(kind) ? `${players[1 - seat]} could then end the game with a pass.` : "";
}
