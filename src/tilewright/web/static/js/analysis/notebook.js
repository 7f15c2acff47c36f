// All that the analysis board holds: a position, the tree of moves tried from it, and how a link keeps them.
// A notebook is never changed; these functions give new ones.

import { addressOf } from "../address.js";
import { splitTiles } from "../tiles.js";

/**
 * A position of the tree: a move from its parent, and what was then typed over the result. Racks and scores
 * start with the player on turn. `own` are the user's moves for the comparison. In an imported game, `challenge`
 * says that a pass was a play that came "off" or a turn "lost", or that the scores have a "valid" play's points.
 * @typedef {{depth: number, move: string, racks?: string[], scores?: number[], board?: string, own?: string[],
 *   challenge?: string}} Node
 *
 * @typedef {object} Notebook
 * @property {string} rules
 * @property {string} lexicon
 * @property {string[] | null} layout premium squares in place of those of the rules
 * @property {string} tail what follows the scores in the first position's CGP, but for its rules and list
 * @property {Node[]} nodes each before its children, of which the first is the main line. The first is whole.
 * @property {number} at the node that is shown
 * @property {number} you the user's seat, where 0 is on turn at the start
 * @property {import("../doubts.js").Picture | null} [picture]
 * @property {string} [name] under which it was saved
 */

/** A board as a CGP has it. @param {string[][]} rows */
export const boardText = (rows) =>
  rows
    .map((row) => row.map((tile) => tile || " ").join(""))
    .join("/")
    .replace(/ +/g, (gap) => `${gap.length}`);

/** @param {string} text */
export const boardRows = (text) =>
  text
    .split("/")
    .map((row) => row.split(/(\d+)/).flatMap((run, at) => (at % 2 ? Array(+run).fill("") : splitTiles(run))));

/** @param {Api["Position"]} position @returns {Notebook} */
export function notebookOf({ cgp, rules, lexicon, board, racks, scores }) {
  const tail = cgp.split(" ").slice(3).join(" ");
  return {
    rules: rules.source,
    lexicon,
    layout: rules.custom_layout ? rules.layout : null,
    tail: tail.replace(/ (rules|ld|bdn|lex) [^;]*;/g, ""),
    nodes: [{ depth: 0, move: "", board: boardText(board), racks, scores }],
    at: 0,
    you: 0,
  };
}

/** The first position. @param {Notebook} notebook */
export function startOf({ rules, lexicon, layout, tail, nodes: [{ board, racks = [], scores = [] }] }) {
  const list = lexicon === "english" && rules === "classic" ? "" : ` lex ${lexicon};`;
  return { cgp: `${board} ${racks.join("/")} ${scores.join("/")} ${tail}${list}`, rules, lexicon, layout };
}

/** @param {Node[]} nodes @param {number} at */
export const parentOf = (nodes, at) =>
  nodes.findLastIndex((node, index) => index < at && node.depth < nodes[at].depth);

/** The index after a node's last descendant. @param {Node[]} nodes @param {number} at */
function endOf(nodes, at) {
  const end = nodes.findIndex((node, index) => index > at && node.depth <= nodes[at].depth);
  return end < 0 ? nodes.length : end;
}

/** @param {Node[]} nodes @param {number} at */
export function childrenOf(nodes, at) {
  const children = [];
  for (let index = at + 1; nodes[index]?.depth === nodes[at].depth + 1; index = endOf(nodes, index))
    children.push(index);
  return children;
}

/** The nodes from the first to the one shown, and on along the main line. @param {Notebook} notebook */
export function pathOf({ nodes, at }) {
  const path = [at];
  while (path[0] > 0) path.unshift(parentOf(nodes, path[0]));
  for (let last = at; nodes[last + 1]?.depth > nodes[last].depth; last++) path.push(last + 1);
  return path;
}

/** @param {Notebook} notebook @returns {Api["LineQuestion"]} */
export function lineQuestion(notebook) {
  const { nodes, at } = notebook;
  const [, ...steps] = pathOf(notebook).map((index) => nodes[index]);
  return {
    ...startOf(notebook),
    steps: steps.map(({ move, racks, scores, board }) => ({ move, racks, scores, board })),
    at: nodes[at].depth,
  };
}

/**
 * With changes to the node that is shown. A new first board forgets the counts that end a game.
 * @param {Notebook} notebook @param {Partial<Node>} changes @returns {Notebook}
 */
export function amended(notebook, changes) {
  const { nodes, at, tail } = notebook;
  const fresh = tail.replace(/^\d+/, "0").replace(/ (ltl|passes|over) \w+;/g, "");
  // Scores that are typed are no longer those that a challenge gave.
  const stale = changes.scores && nodes[at].challenge === "valid" && { challenge: undefined };
  return {
    ...notebook,
    nodes: nodes.with(at, { ...nodes[at], ...changes, ...stale }),
    tail: changes.board && at === 0 ? fresh : tail,
  };
}

/**
 * With a line of moves from the node that is shown, and the first of them shown. Those that the tree has
 * are not added twice. The rest begin a variation; or if `isMain`, they become the main line.
 * @param {Notebook} notebook @param {string[]} moves @returns {Notebook}
 */
export function withLine(notebook, [move, ...rest], isMain = false) {
  const { nodes, at } = notebook;
  const old = childrenOf(nodes, at).find((index) => nodes[index].move === move);
  const end = endOf(nodes, at);
  const node = { depth: nodes[at].depth + 1, move };
  let next = old ? { ...notebook, at: old } : { ...notebook, nodes: nodes.toSpliced(end, 0, node), at: end };
  if (isMain) next = asFirstChild(next);
  return rest.length ? { ...withLine(next, rest, true), at: next.at } : next;
}

/** @param {Notebook} notebook */
function asFirstChild(notebook) {
  const { nodes, at } = notebook;
  const first = parentOf(nodes, at) + 1;
  const branch = nodes.slice(at, endOf(nodes, at));
  return { ...notebook, nodes: nodes.toSpliced(at, branch.length).toSpliced(first, 0, ...branch), at: first };
}

/** With the way to the shown node as the main line. @param {Notebook} notebook */
export function promoted(notebook) {
  const { nodes, at } = notebook;
  const way = pathOf(notebook).slice(1, nodes[at].depth + 1);
  const moves = way.map((index) => nodes[index].move);
  return { ...withLine({ ...notebook, at: 0 }, moves, true), at: moves.length };
}

/** Without the shown node and all that follows it. @param {Notebook} notebook */
export function pruned(notebook) {
  const { nodes, at } = notebook;
  return { ...notebook, nodes: nodes.toSpliced(at, endOf(nodes, at) - at), at: parentOf(nodes, at) };
}

/**
 * In `line`, nodes are joined by `*`, and their depth, move, racks, scores, board, own moves and challenge by `_`.
 * @param {Notebook} notebook
 */
export function addressFor(notebook) {
  const { cgp, rules, layout } = startOf(notebook);
  const [{ own }, ...steps] = notebook.nodes;
  /** @type {Node[]} */
  const nodes = own?.length ? [{ depth: 0, move: "", own }, ...steps] : steps;
  const written = nodes.map(({ depth, move, racks, scores, board, own, challenge }) =>
    [depth, move, racks?.join("/"), scores?.join("/"), board, own?.join("."), challenge]
      .join("_")
      .replace(/_+$/, ""),
  );
  return {
    ...addressOf({ cgp, rules: { source: rules, custom_layout: Boolean(layout), layout: layout ?? [] } }),
    line: written.join("*"),
    at: notebook.at || null,
    you: notebook.you || null,
  };
}

/**
 * The notebook of an address, whose position the server has read; and whether all of its line could be.
 * @param {Api["Position"]} position @param {Visit["params"]} params @returns {[Notebook, boolean]}
 */
export function readAddress(position, { line = "", at, you }) {
  const notebook = notebookOf(position);
  const nodes = [...notebook.nodes];
  const players = position.scores.length;
  /** @param {string | undefined} text */
  const isForAll = (text) => !text || text.split("/").length === players;
  const isWhole = line.split("*").every((text) => {
    const [level, move, racks, scores, board, listed, challenge] = text.split("_");
    const [depth, own] = [Number(level), listed ? listed.split(".") : undefined];
    if (depth === 0 && nodes.length === 1) return Object.assign(nodes[0], { own });
    const follows = Number.isInteger(depth) && depth > 0 && depth <= nodes[nodes.length - 1].depth + 1;
    const totals = scores ? scores.split("/").map(Number) : undefined;
    if (!(follows && move && isForAll(racks) && isForAll(scores) && (totals ?? []).every(Number.isInteger)))
      return false;
    const held = racks ? racks.split("/") : undefined;
    return nodes.push({
      depth,
      move,
      racks: held,
      scores: totals,
      board: board || undefined,
      own,
      challenge,
    });
  });
  const [shown, seat] = [Number(at), Number(you)];
  return [
    { ...notebook, nodes, at: shown in nodes ? shown : 0, you: seat in position.scores ? seat : 0 },
    isWhole,
  ];
}

/** The user's place, counted from the player on turn after `depth` moves. @param {number} you @param {number} depth @param {number} players */
export const placeOf = (you, depth, players) => (you + players - (depth % players)) % players;

/** How many moves lead to the position that an address shows. @param {Visit["params"]} params */
export const depthShown = ({ line = "", at }) =>
  line
    .split("*")
    .map((node) => Number(node.split("_")[0]))
    .filter(Boolean)[Number(at) - 1] ?? 0;

/**
 * Without the pass with which some records accept the play that went out: a line has ended by then.
 * @param {Api["Record"]} record
 */
function untilOver({ turns, events, final }) {
  const last = turns.at(-1);
  const isOut = events.some(({ kind, seat }) => kind === "end_points" && seat !== last?.seat);
  if (!(isOut && last?.move === "pass" && turns.at(-2)?.played.kind === "play")) return { turns, final };
  /** @template Each @param {Each[]} bySeat */
  const turnedBack = (bySeat) => [...bySeat.slice(-1), ...bySeat.slice(0, -1)];
  const before = { ...final, racks: turnedBack(final.racks), scores: turnedBack(final.scores) };
  return { turns: turns.slice(0, -1), final: before };
}

/**
 * A game's record, at its end, with the player then on turn as the user.
 * @param {Api["Record"]} record
 * @returns {Notebook}
 */
export function notebookOfRecord(record) {
  const { turns, final } = untilOver(record);
  const positions = [...turns.map((turn) => ({ ...final, ...turn.position })), final];
  const notebook = notebookOf(positions[0]);
  const steps = turns.map(({ turn, move, withdrawn, score, played }, index) => {
    const own = record.events.filter((event) => event.turn === turn);
    const isPlain =
      score === played.score &&
      own.every((event) => !event.correction && (event.move || event.challenger != null));
    const isValid = isPlain && own.some(({ kind }) => kind.startsWith("challenge_"));
    const isLost = own[0].challenger != null;
    const challenge = withdrawn ? "off" : isLost ? "lost" : isValid ? "valid" : undefined;
    const { racks, scores } = positions[index + 1];
    return { depth: index + 1, move: withdrawn ? "pass" : move, racks, scores, challenge };
  });
  const you = steps.length % final.scores.length;
  return { ...notebook, nodes: [...notebook.nodes, ...steps], at: steps.length, you };
}

/**
 * The notebook under the rules of `fresh`, and what it had to lose. If those lack some of the old tiles or
 * have another size, only the position that is `shown` is kept, around the new start square.
 * @param {Notebook} notebook @param {{rules: Api["Rules"], board: string[][], racks: string[], scores: number[]}} shown
 * @param {Api["Position"]} fresh
 * @returns {{notebook: Notebook, lost: {tiles: number, moves: number, premiums: boolean}}}
 */
export function refitted(notebook, shown, fresh) {
  const { rules, lexicon, layout, tail } = notebookOf(fresh);
  const tiles = new Set(fresh.rules.tiles.flatMap(({ tile, blank }) => [tile, blank]));
  const isSameSize =
    shown.board.length === fresh.board.length && shown.board[0].length === fresh.board[0].length;
  const game = { rules, lexicon, layout: isSameSize ? (notebook.layout ?? layout) : layout };
  const lost = { tiles: 0, moves: 0, premiums: !isSameSize && Boolean(notebook.layout) };
  if (isSameSize && shown.rules.tiles.every(({ tile }) => tiles.has(tile)))
    return { notebook: { ...notebook, ...game, tail }, lost };
  const [down, right] = [0, 1].map((axis) =>
    isSameSize ? 0 : fresh.rules.start[axis] - shown.rules.start[axis],
  );
  /** @param {string | undefined} tile */
  const held = (tile) => (tile && tiles.has(tile) ? tile : "");
  const board = fresh.board.map((line, row) =>
    line.map((_, column) => held(shown.board[row - down]?.[column - right])),
  );
  const racks = shown.racks.map((rack) =>
    splitTiles(rack)
      .map((tile) => held(tile) || held(tile.toUpperCase()))
      .join(""),
  );
  /** @param {string[][]} rows @param {string[]} hands */
  const size = (rows, hands) => [...rows.flat(), ...hands.flatMap(splitTiles)].filter(Boolean).length;
  lost.tiles = size(shown.board, shown.racks) - size(board, racks);
  lost.moves = notebook.nodes.length - 1;
  const nodes = [{ depth: 0, move: "", board: boardText(board), racks, scores: shown.scores }];
  const you = placeOf(notebook.you, notebook.nodes[notebook.at].depth, shown.scores.length);
  return { notebook: { ...game, tail, nodes, at: 0, you, name: notebook.name }, lost };
}

/**
 * With parts of the shown position as they were typed, or answered for a picture.
 * @param {Notebook} notebook @param {Partial<import("../doubts.js").Setup>} changes @returns {Notebook}
 */
export function withSetup(notebook, { board, racks, scores, layout, picture }) {
  const parts = {
    ...(board && { board: boardText(board) }),
    ...(racks && { racks }),
    ...(scores && { scores }),
  };
  return {
    ...amended(notebook, parts),
    ...(layout !== undefined && { layout }),
    ...(picture !== undefined && !notebook.at && { picture }),
  };
}
