// The user's own games: adding, reviewing, listing and exporting them, and their trends.

import { action } from "../action.js";
import { link } from "../address.js";
import { ApiError, ask, newest, perform, refusal, remove, send, stream } from "../api.js";
import {
  button,
  confirmed,
  count,
  dialog,
  download,
  empty,
  field,
  fill,
  h,
  iconButton,
  select,
  sentence,
  toast,
} from "../dom.js";
import { gameFileName, scoreLine } from "../events.js";
import { openGame, warningsOf } from "../opener.js";
import { dayName, drawTrends } from "../trends.js";

const PAGE = 8;
const MOST_AT_ONCE = 1000;
const WORDS = 40;
const PERIODS = [
  ["", "All time"],
  ["365", "The last year"],
  ["90", "The last 90 days"],
  ["30", "The last 30 days"],
];
const EXPORTS = [
  ["gcg", "The records, as a zip of GCG files"],
  ["games", "A table of games (CSV)"],
  ["turns", "A table of turns and verdicts (CSV)"],
];
const REVIEWS = { none: "not reviewed", partial: "part reviewed", quick: "", deep: "deep" };

/** "You" is the user in a game against the engine, whatever else they are called. @param {string} name */
const isNamed = (name) => name.toLowerCase() !== "you";

/** Work that goes on when the page is left. `news` tells the page that is there of its progress and its end. */
const work = {
  /** @type {{label: string, share: number, stop: AbortController} | null} */
  now: null,
  /** What went wrong, or had to be assumed. @type {string[]} */
  notes: [],
  news: new EventTarget(),
};

/** @param {string} label @param {(stop: AbortSignal, report: (share: number) => void) => Promise<unknown>} task */
async function run(label, task) {
  work.now?.stop.abort();
  const own = { label, share: 0, stop: new AbortController() };
  /** @param {number} share */
  const report = (share) => {
    own.share = share;
    work.news.dispatchEvent(new Event("progress"));
  };
  work.now = own;
  report(0);
  try {
    await task(own.stop.signal, report);
  } finally {
    if (work.now === own) work.now = null;
    report(1);
    work.news.dispatchEvent(new Event("end"));
  }
}

/** @param {boolean} deep @param {string} [player] */
const reviewAll = (deep, player) =>
  run(deep ? "Reviewing deeply…" : "Reviewing…", async (signal, report) => {
    for await (const line of stream("POST /my-games/reviews", { body: { deep, player }, signal })) {
      if (line.done) work.notes.push(...line.warnings);
      report(line.share);
    }
  });

/** @param {File[]} files */
async function importFiles(files) {
  const outcomes = { added: 0, updated: 0, known: 0 };
  let isStopped = false;
  work.notes = [];
  await run("Adding…", async (signal, report) => {
    for (const [place, content] of files.entries()) {
      /** @param {string[]} warnings */
      const note = (warnings) => work.notes.push(...warnings.map((text) => `${content.name}: ${text}`));
      try {
        const added = await perform("POST /my-games", {
          content,
          query: { filename: content.name.slice(-300) },
        });
        outcomes[added.outcome] += 1;
        note(added.warnings);
      } catch (error) {
        if (!(error instanceof ApiError && [413, 422].includes(error.status))) throw error;
        // A score sheet may only need a question answered.
        const isSheet = error.status === 422 && !/\.gcg(\.gz)?$/i.test(content.name);
        const game = isSheet && (await openGame(content).catch(refusal(() => {})));
        if (game) outcomes.added += 1;
        else work.notes.push(`${content.name} was not added: ${error.message}`);
        if (game) note(warningsOf(game));
      }
      report((place + 1) / files.length);
      isStopped = signal.aborted;
      if (isStopped) break;
    }
  });
  const { added, updated, known } = outcomes;
  const others = [updated && `${updated} filled out`, known && `${known} already there`].filter(Boolean);
  toast([`Added ${count(added, "game")}`, ...others].join("; "), added + updated + known ? "good" : "warn");
  if (added + updated && !isStopped) reviewAll(false);
}

/** @param {Api["KeptGames"]} listed @param {() => unknown} done */
function chooseNames({ people: everyone, me }, done) {
  const people = everyone.filter(({ name }) => isNamed(name));
  const boxes = people.map(({ is_me: checked }) => h("input", { type: "checkbox", checked }));
  const rows = people.map(({ name, games }, place) =>
    h("label.row", boxes[place], h("span.name", name), h("span.muted.small.number", count(games, "game"))),
  );
  const about = h(
    "p.muted",
    "Tick every name that you play under. Their mistakes and missed words are yours to study.",
    people.length < everyone.length && " Your games against the engine as “You” always are.",
  );
  dialog("Which player are you?", [about, h("div.people", rows)], "Save", async () => {
    const names = people.filter((_, place) => boxes[place].checked).map(({ name }) => name.slice(0, 100));
    if (!(names.length || me.some(isNamed))) throw new Error("tick at least one name");
    await perform("PUT /my-games/me", { body: { me: names } });
    await done();
  });
}

/** @param {string | undefined} player */
function exportGames(player) {
  const format = select(EXPORTS);
  dialog(`Export the games${player ? ` of ${player}` : ""}`, field("As", format), "Download", async () => {
    const query = { player, format: /** @type {"gcg" | "games" | "turns"} */ (format.value) };
    const response = await send("GET /my-games/export", { query });
    download(query.format === "gcg" ? "games.zip" : `${query.format}.csv`, await response.blob());
  });
}

/** @param {Api["ListedKeptGame"]} game @param {() => unknown} done */
function manageGame({ id, players, date, rules, lexicon, source, title }, done) {
  const path = { game: id };
  const day = h("input", { type: "date", value: date, required: true });
  const save = action(async () => {
    const response = await send("GET /my-games/{game}/gcg", { path });
    download(gameFileName(players, `${date}T12:00`), await response.blob());
  });
  const drop = action(async () => {
    if (!(await confirmed("Remove this game?", "Remove", "Its review and its puzzles go with it."))) return;
    await remove("DELETE /my-games/{game}", path);
    box.close();
    await done();
  });
  const content = [
    h("p.muted", [title, `Game ${id}`, source, `${rules} with ${lexicon}`].filter(Boolean).join(" · ")),
    field("Date", day),
    h(
      "div.row.wrap",
      button("Download", save),
      h("a.button", { href: link("enter", path) }, "Amend"),
      button("Remove", drop),
    ),
  ];
  const box = dialog(players.join(" v "), content, "Save", async () => {
    await perform("PATCH /my-games/{game}", { path, body: { date: day.value } });
    await done();
  });
}

/** @param {Api["ListedKeptGame"]} game */
function drawResult({ seat, winner, is_over: isOver, resigned, scores }) {
  if (!isOver) return h("span.pill.warn", "Unfinished");
  if (seat == null) return resigned != null && h("span.pill.warn", "Resigned");
  if (winner === seat) return h("span.pill", "Won");
  const isTie = winner == null && scores[seat] === Math.max(...scores);
  return h(
    "span.pill",
    { class: isTie ? "warn" : "bad" },
    isTie ? "Tie" : resigned === seat ? "Resigned" : "Lost",
  );
}

/** That of the user, or else of each player; with its turns, if some were not judged. @param {Api["ListedKeptGame"]} game */
function indexText({ seat, players, mistake_index: indexes, judged, own_turns: turns }) {
  const seats = seat == null ? [...players.keys()] : [seat];
  if (seats.every((each) => indexes[each] == null)) return "too few racks for an index";
  const shown = seats.map((each) => {
    const part = judged[each] < turns[each] ? ` in ${judged[each]} of ${turns[each]} turns` : "";
    return indexes[each] == null ? "–" : `${indexes[each].toFixed(1)}${part}`;
  });
  return `index ${shown.join(", ")}`;
}

/** @param {Api["ListedKeptGame"]} game @param {() => unknown} changed */
function drawGame(game, changed) {
  const { id, players, scores, date, review } = game;
  const isWhole = review === "quick" || review === "deep";
  const about = [dayName(date), isWhole && indexText(game), REVIEWS[review]];
  const names = players.join(" v ");
  return h(
    "div.row.kept-game",
    h(
      "a",
      { href: link("review", { game: id }) },
      h("strong.name", names),
      h("span.muted.small", about.filter(Boolean).join(" · ")),
    ),
    h("span.result", h("span.number", scoreLine(scores)), drawResult(game)),
    iconButton("down", `More about ${names}, game ${id}`, () => manageGame(game, changed)),
  );
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, { params, signal }) {
  const { player, days } = params;
  const latest = newest(signal);
  const picker = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Game files" });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length) importFiles(files);
  });
  const add = () => [
    button("Add files", () => picker.click(), { class: "primary" }),
    h("a.button", { href: link("enter") }, "Enter a game"),
  ];
  const [tools, status, body] = [h("div.row.wrap"), h("div.stack"), h("div.stack")];
  const bar = h("progress", { "aria-label": "Progress" });
  let [shown, waiting, drawn] = [PAGE, 0, work.now];

  /** @param {Values} values */
  const go = (values) => location.assign(link("games", { player, days, ...values }));

  function drawStatus() {
    const stop = () => work.now?.stop.abort();
    const dismiss = () => {
      work.notes = [];
      drawStatus();
    };
    const review = button(
      "Review",
      action(() => void reviewAll(false, player)),
    );
    drawn = work.now;
    bar.value = work.now?.share ?? 0;
    fill(
      status,
      work.now
        ? h("div.notice.good.row", work.now.label, bar, button("Stop", stop))
        : waiting > 0 && h("div.notice.row.spread", `${count(waiting, "game")} to review.`, review),
      work.notes.length > 0 &&
        h(
          "div.notice.row.spread",
          h(
            "div.scroll.notes",
            { tabindex: 0, role: "group", "aria-label": "Notes" },
            work.notes.map((text) => h("p", text.includes(":") ? text : sentence(text))),
          ),
          iconButton("close", "Dismiss these notes", dismiss),
        ),
    ).hidden = !status.firstChild;
  }

  /** @param {Api["KeptGames"]} listed @param {Api["Trends"] | null} trends */
  function drawTrendsCard(listed, trends) {
    const own = listed.me.filter(isNamed);
    const named = listed.people.map(({ name }) => name).filter(isNamed);
    const names = button(own.length ? "Change" : "Choose", () => chooseNames(listed, refresh), {
      class: !own.length && "primary",
    });
    const title = own.length ? `You are ${own.join(", ")}` : "Which player are you?";
    const who = named.length + own.length > 0 && h("div.row.spread", h("h2.name", title), names);
    const others = [...new Set([...named, ...(player ? [player] : [])])];
    const choices = h(
      "div.row",
      field(
        "Player",
        select([["", "You"], ...others], player, (name) => go({ player: name })),
      ),
      field(
        "Period",
        select(PERIODS, days, (chosen) => go({ days: chosen })),
      ),
    );
    const study = h(
      "div.row.wrap",
      h("a.button", { href: link("study", { tab: "mistakes" }) }, "Retry your mistakes"),
      h("a.button", { href: link("study", { tab: "cards" }) }, "Study the words"),
    );
    const isMine = !player && !!trends && trends.reviewed.length + trends.too_few_racks > 0;
    return h(
      "section.card.trends",
      { "aria-label": "Trends" },
      who,
      choices,
      trends && drawTrends(trends),
      isMine && study,
    );
  }

  /** @param {AbortSignal} signal */
  async function list(signal) {
    const page = (offset = 0) =>
      ask("GET /my-games", {
        query: { player, offset, top: Math.min(shown - offset, MOST_AT_ONCE) },
        signal,
      });
    const listed = await page();
    for (let offset = MOST_AT_ONCE; offset < Math.min(shown, listed.count); offset += MOST_AT_ONCE)
      listed.games.push(...(await page(offset)).games);
    return listed;
  }

  async function refresh() {
    const signal = latest();
    const listed = await list(signal);
    const since =
      Number(days) > 0 ? new Date(Date.now() - Number(days) * 86_400_000).toLocaleDateString("sv") : null;
    const isKnown = listed.count > 0 && (player || listed.me.length > 0);
    const trends = isKnown
      ? await ask("GET /my-games/trends", { query: { player, since, words: WORDS }, signal })
      : null;
    waiting = listed.to_review;
    drawStatus();
    const isEmpty = !(listed.count || player);
    const deep = action(async () => {
      const about =
        "It takes minutes a game. Each turn is kept as it is judged, so you can stop and go on later.";
      if (await confirmed("Review every game deeply?", "Review", about)) reviewAll(true, player);
    });
    fill(
      tools,
      !isEmpty && [add(), button("Deep review", deep), button("Export", () => exportGames(player))],
    );
    if (isEmpty) {
      const about =
        "Drop GCG files or score sheets here. Games that you finish against the engine come by themselves.";
      return fill(body, h("section.card", empty("file", "No games yet", about, h("div.row", add()))));
    }
    const more = action(() => {
      shown *= 4;
      return refresh();
    });
    const isCut = listed.games.length < listed.count;
    const games = h(
      "section.card.flush",
      { "aria-label": "Games" },
      h(
        "header",
        h(
          "h2",
          isCut && `${listed.games.length.toLocaleString("en")} of `,
          count(listed.count, "game"),
          player && ` of ${player}`,
        ),
      ),
      h(
        "div.list",
        listed.games.map((game) => drawGame(game, refresh)),
      ),
      isCut && h("footer", button("Show more", more)),
    );
    const cards = [games, drawTrendsCard(listed, trends)];
    fill(body, isKnown ? cards : cards.reverse());
  }

  const onprogress = () => {
    if (drawn === work.now) bar.value = work.now?.share ?? 0;
    else drawStatus();
  };
  work.news.addEventListener("progress", onprogress, { signal });
  work.news.addEventListener("end", refresh, { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) importFiles([...event.dataTransfer.files]);
  };
  addEventListener("drop", ondrop, { signal });
  await refresh();
  fill(root, h("div.column.stack.my-games", h("header", h("h1", "My games")), picker, tools, status, body));
}
