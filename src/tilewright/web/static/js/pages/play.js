// Playing the engine. The server holds the game; each action names the revision that it was meant for.

import { action } from "../action.js";
import { aboutPosition, link } from "../address.js";
import { ApiError, ask, hasStatus, newest, perform, send } from "../api.js";
import { Board } from "../board.js";
import { Clock } from "../clock.js";
import { button, dialog, download, empty, fill, h, isTouch, sentence, toast } from "../dom.js";
import { DRAFT_HINT, Draft } from "../draft.js";
import { describeRules, endingWarning, eventName, gameFileName, outcome, tell } from "../events.js";
import { chooseExchange } from "../exchange.js";
import { drawPlayers } from "../players.js";
import { drawSheet } from "../sheet.js";
import { drawUnseen, unseenSummary } from "../tiles.js";
import { mountLobby } from "./lobby.js";

/** @typedef {Omit<Api["Step"], "revision">} Deed */

/** Whether an event is more than a move. @param {Api["Event"]} event */
const isRemarkable = (event) => event.challenger != null || eventName(event) != null;

/** What has happened since the player's last move, or from their last challenge on. @param {Api["Game"]} game */
function newsOf({ history, seat }) {
  const last = history.findLastIndex(
    (event) => event.challenger === seat || (event.seat === seat && event.move),
  );
  return history.slice(history[last]?.challenger == null ? last + 1 : last);
}

class Duel {
  board = new Board();
  scores = h("section.card.scoreboard.first", { "aria-label": "Scores" });
  status = h("div.stack.news", { role: "status" });
  sheet = h("div.scroll", { tabindex: 0, role: "group", "aria-label": "Turns" });
  keys = h("div.keys");
  unseen = h("p.muted.small");
  rules = h("dl.facts");
  ending = h("div.actions.pairs");
  /** Only one deed is on its way at a time. */
  act = action((/** @type {Deed} */ deed) => this.send(deed));
  buttons = {
    play: button("Play", () => this.playDraft(), { class: "primary large main" }),
    exchange: button("Exchange", () => this.openExchange()),
    pass: button("Pass", () => this.openPass()),
    challenge: button("Challenge", () => this.act({ action: "challenge" })),
    hint: button(
      "Hint",
      action(() => this.hint()),
    ),
    undo: button("Take back", () => this.act({ action: "undo" })),
    resign: button("Resign", () =>
      dialog("Resign this game?", [], "Resign", () => this.act({ action: "resign" })),
    ),
  };
  actions = h("div.actions.turn-actions", Object.values(this.buttons));
  isSending = false;
  /** Whether a deed or a reply got no answer, so that the game may have moved on. */
  isInDoubt = false;

  /** @param {Api["Game"]} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.path = { game: game.id };
    this.signal = signal;
    this.thinking = newest(signal);
    this.clock = new Clock(signal);
    /** @type {import("../draft.js").Hooks} */
    this.draftHooks = { keep: game.id, submit: () => this.playDraft(), change: () => this.enable() };
    this.draft = new Draft(this.board, signal, this.draftHooks);
    this.board.handler = this.draft;
    for (const name of ["focus", "online"])
      addEventListener(name, () => this.isSending || this.reload(), { signal });
  }

  layOut() {
    const unseen = h("section.card", { "aria-label": "Unseen tiles" }, this.keys, this.unseen);
    const rules = h("section.card", { "aria-label": "Rules" }, this.rules);
    const sheet = h("section.card.flush.grow", { "aria-label": "Score sheet" }, this.sheet);
    return h(
      "div.table.duel",
      h("h1.unseen", this.game.players.join(" v ")),
      h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict),
      h(
        "div.right.stack",
        this.scores,
        h("div.card.near.controls", this.status, this.actions, this.ending),
        sheet,
      ),
      h("div.left.stack", unseen, rules, h("a.button", { href: link("play") }, "All games")),
    );
  }

  async reload() {
    const game = await ask("GET /games/{game}", { path: this.path, signal: this.signal });
    if (game.revision > this.game.revision || (this.isInDoubt && game.revision === this.game.revision))
      this.show(game);
  }

  /** If another tab has moved the game on, that is shown instead. @param {Deed} deed */
  async send(deed) {
    const body = { ...deed, revision: this.game.revision, seconds: this.clock.seconds };
    const wasInDoubt = this.isInDoubt;
    this.thinking();
    this.hold(true);
    try {
      const game = await perform("POST /games/{game}/actions", { path: this.path, body });
      if (deed.action === "move") this.draft.spend();
      this.show(game, true);
    } catch (error) {
      if (hasStatus(error, 0)) return this.stall("No answer came, so that may or may not be saved.");
      if (hasStatus(error, 409)) await this.reload();
      else if (this.game.actions.includes("reply")) this.awaitReply();
      if (!(hasStatus(error, 409) && wasInDoubt)) throw error;
    } finally {
      this.hold(false);
    }
  }

  /** @param {boolean} isSending */
  hold(isSending) {
    this.isSending = this.clock.isHeld = isSending;
    this.enable();
  }

  /** @param {string} text */
  stall(text) {
    this.isInDoubt = true;
    fill(
      this.status,
      h("p.notice.bad", sentence(text)),
      button("Check again", () => this.reload()),
    );
    if (isTouch) toast(text, "bad");
  }

  async awaitReply() {
    const body = { action: /** @type {const} */ ("reply"), revision: this.game.revision };
    try {
      const request = ask("POST /games/{game}/actions", { path: this.path, body, signal: this.thinking() });
      this.show(await request, true);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 409) this.stall(error.message);
      if (error.status === 409 || error.status === 0) {
        const { revision } = body;
        const game = await ask("GET /games/{game}", { path: this.path, signal: this.signal }).catch(
          () => null,
        );
        if (game && game.revision > Math.max(revision, this.game.revision)) this.show(game, true);
        else if (this.game.revision === revision) this.stall(error.message);
      }
    }
  }

  playDraft() {
    if (this.game.actions.includes("move")) this.act({ action: "move", move: this.draft.placements });
  }

  openPass() {
    const warning = endingWarning(this.game, "pass");
    const label = this.game.ends_game.includes("pass") ? "Pass and end the game" : "Pass";
    dialog("Pass this turn?", h("p.notice", warning), label, () =>
      this.act({ action: "move", move: "pass" }),
    );
  }

  openExchange() {
    const warning = endingWarning(this.game, "exchange");
    chooseExchange(this.game.position, (move) => this.act({ action: "move", move }), warning);
  }

  async hint() {
    const body = { ...aboutPosition(this.game.position), top: 1, sort: /** @type {const} */ ("win") };
    const hasTiles = this.game.position.rack.length > 0;
    const [best] = hasTiles ? (await ask("POST /moves", { body, signal: this.thinking() })).moves : [];
    if (best?.kind === "play") this.draft.lay(best.placements);
    else toast(`Hint: ${best?.move ?? "pass"}`);
    this.board.focus();
  }

  /** A button that is turned off hands the keys to the board. */
  enable() {
    const { actions, can_exchange: canExchange } = this.game;
    const mayMove = actions.includes("move");
    /** @type {Record<string, boolean>} */
    const allowed = {
      play: mayMove && this.draft.placements.length > 0,
      pass: mayMove,
      hint: mayMove,
      exchange: canExchange,
    };
    for (const [name, control] of Object.entries(this.buttons)) {
      const isOff = !(allowed[name] ?? actions.some((each) => each === name));
      if (isOff && control === document.activeElement) this.board.focus();
      control.disabled = isOff;
    }
    this.actions.ariaBusy = `${this.isSending}`;
    const score = this.draft.checked?.move?.score;
    fill(this.buttons.play, score == null ? "Play" : `Play for ${score}`);
  }

  /** @param {Api["Game"]} game @param {boolean} [isFresh] whether this has only just happened */
  show(game, isFresh = false) {
    if (this.signal.aborted || game.revision < this.game.revision) return;
    this.thinking();
    const { position, history, players, seat, over } = game;
    const news = newsOf(game);
    /** @param {Api["Event"]} event */
    const told = (event) => tell(event, players, seat);
    this.game = game;
    this.isInDoubt = false;
    const last = history.findLast((event) => event.move || event.kind === "withdrawn");
    const recent = last?.kind === "play" ? last.placements : [];
    const { cursor } = this.board.state;
    const isLaying = this.draft.placements.length > 0 && last?.seat !== seat;
    this.board.set({
      rules: position.rules,
      tiles: position.board,
      recent,
      cursor: isLaying ? cursor : null,
    });
    const thinking = game.actions.includes("reply") && `${players[1 - seat]} is thinking`;
    // On a phone the line under the rack is the one that is in sight.
    const brief = news.filter((event) => isRemarkable(event) || (event === news.at(-1) && !thinking));
    const lately = [
      ...brief.map((event) => h(isRemarkable(event) ? "b" : "span", told(event), " ")),
      thinking,
    ];
    this.draftHooks.hint = lately.some(Boolean)
      ? [h("span.on-phone", h("span", lately)), h("span.off-phone", DRAFT_HINT)]
      : DRAFT_HINT;
    this.draft.reset(position, aboutPosition(position), true);
    this.clock.show(game);
    drawPlayers(
      this.scores,
      players,
      game.scores,
      over ? null : game.on_turn,
      players.map((_, each) => each === seat && this.clock.element),
    );
    drawUnseen(this.keys, position);
    fill(this.unseen, unseenSummary(position));
    this.drawRules();
    const nothing = empty("tiles", "No moves yet", "The first word must cover the star.");
    const isEmpty = !(history.length || over) && !position.board.flat().some(Boolean);
    fill(this.sheet, isEmpty ? nothing : drawSheet(game));
    requestAnimationFrame(() => this.sheet.scrollTo(0, this.sheet.scrollHeight));
    const reason = game.ending_reason && h("span.muted", ` · ${game.ending_reason}`);
    const heading = thinking
      ? h("span.busy", thinking)
      : [h("strong", over ? outcome(game) : "Your turn"), reason];
    const lines = news.map((event) => h(isRemarkable(event) && !over ? "p.notice" : "p.muted", told(event)));
    fill(this.status, h("p", heading), lines);
    this.drawEnding(isFresh);
    if (thinking) this.awaitReply();
  }

  drawRules() {
    const { position, clock } = this.game;
    const time = clock
      ? [["Clock", `${clock.allowed / 60} min; each minute over, or part of one, costs 10`]]
      : [];
    fill(
      this.rules,
      [...describeRules(position), ...time].map(([name, text]) => [h("dt", name), h("dd", text)]),
    );
  }

  /** @param {boolean} isFresh */
  drawEnding(isFresh) {
    const { id, over, players, history, seat } = this.game;
    this.actions.hidden = this.draft.verdict.hidden = over;
    this.ending.hidden = !over;
    this.draft.element.classList.toggle("off-phone", over);
    if (!over) return;
    const save = action(async () => {
      const response = await send("GET /games/{game}/gcg", { path: this.path });
      download(gameFileName(players, new Date()), await response.blob());
    });
    const review = h(
      "a.button.primary.large.wide",
      { href: link("review", { game: id }) },
      "Review this game",
    );
    const turn = history.filter(({ move }) => move).findLastIndex((event) => event.seat === seat) + 1;
    const analyse = h("a.button", { href: link("analyse", { game: id, turn, you: seat }) }, "Analyse");
    fill(this.ending, review, analyse, button("Download", save, { title: "Download the GCG" }));
    if (isFresh) review.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, visit) {
  const { params, signal } = visit;
  if (!params.game) return mountLobby(root, visit);
  const game = await ask("GET /games/{game}", { path: { game: params.game }, signal });
  const duel = new Duel(game, signal);
  fill(root, duel.layOut());
  duel.show(game);
}
