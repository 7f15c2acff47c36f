// @ts-nocheck
// Playing the engine. The server holds the game; each action names the revision that it was meant for.

import { link } from "../address.js";
import { ApiError, ask, newest } from "../api.js";
import { Board } from "../board.js";
import { button, dialog, empty, fill, h, sentence, signed, toast } from "../dom.js";
import { DRAFT_HINT, Draft } from "../draft.js";
import { eventName } from "../events.js";
import { drawMove } from "../moves.js";
import { drawPlayers } from "../players.js";
import { drawTile, drawUnseen, unseenSummary } from "../tiles.js";
import { mountLobby, outcome } from "./lobby.js";

class Duel {
  board = new Board();
  scores = h("section.card.scoreboard.first", { "aria-label": "Scores" });
  status = h("p", { role: "status" });
  sheet = h("div.scroll");
  keys = h("div.keys");
  unseen = h("p.muted.small");
  ending = h("div.row.even");
  buttons = {
    play: button("Play", () => this.playDraft(), { class: "primary large wide" }),
    exchange: button("Exchange", () => this.openExchange()),
    pass: button("Pass", () => this.confirm("Pass this turn?", "Pass", { action: "move", move: "pass" })),
    challenge: button("Challenge", () => this.act({ action: "challenge" })),
    hint: button("Hint", () => this.hint()),
    undo: button("Take back", () => this.act({ action: "undo" })),
    resign: button("Resign", () => this.confirm("Resign this game?", "Resign", { action: "resign" })),
  };
  actions = h("div.actions", Object.values(this.buttons));
  sending = false;

  constructor(id, signal) {
    this.path = { game: id };
    this.signal = signal;
    this.thinking = newest(signal);
    this.draft = new Draft(this.board, signal, {
      hint: DRAFT_HINT,
      submit: () => this.playDraft(),
      change: () => this.enable(),
    });
    this.board.handler = this.draft;
    addEventListener("focus", () => this.game && !this.sending && this.reload(), { signal });
  }

  layOut() {
    const newGame = h("a.button", { href: link("play") }, "All games");
    const unseen = h("section.card", { "aria-label": "Unseen tiles" }, this.keys, this.unseen);
    const sheet = h("section.card.flush.grow", { "aria-label": "Score sheet" }, this.sheet);
    return h(
      "div.table",
      h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict),
      h("div.right.stack", this.scores, h("div.card.near", this.status, this.actions, this.ending), sheet),
      h("div.left.stack", unseen, newGame),
    );
  }

  async reload() {
    const game = await ask("GET /games/{game}", { path: this.path, signal: this.signal });
    if (game.revision !== this.game?.revision) this.show(game);
    else if (this.stalled) this.awaitReply();
  }

  /** Send an action. If another tab has moved the game on, show that instead. */
  async post(action, signal) {
    const body = { ...action, revision: this.game.revision };
    try {
      this.show(await ask("POST /games/{game}/actions", { path: this.path, body, signal }));
    } catch (error) {
      if (error.status !== 409) throw error;
      await this.reload();
      if (action.action !== "reply") throw error;
    }
  }

  async act(action) {
    if (this.sending) return;
    this.sending = true;
    try {
      await this.post(action, this.signal);
    } finally {
      this.sending = false;
      this.enable();
    }
  }

  async awaitReply() {
    this.stalled = false;
    fill(this.status, h("span.busy", `${this.game.players[1 - this.game.seat]} is thinking`));
    try {
      await this.post({ action: "reply" }, this.thinking());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.stalled = true;
      fill(
        this.status,
        `${sentence(error.message)} `,
        button("Try again", () => this.awaitReply()),
      );
    }
  }

  playDraft() {
    if (this.game.actions.includes("move")) this.act({ action: "move", move: this.draft.placements });
  }

  confirm(question, label, action) {
    dialog(question, [], label, () => this.act(action));
  }

  openExchange() {
    const { rules, rack } = this.game.position;
    const onclick = ({ currentTarget: tile }) => {
      tile.ariaPressed = tile.ariaPressed !== "true";
    };
    const tiles = rack.map((tile) => drawTile(rules, tile, { onclick, "aria-pressed": false }));
    dialog("Choose tiles to exchange", h("div.rack", tiles), "Exchange", () => {
      const chosen = rack.filter((_, index) => tiles[index].ariaPressed === "true");
      if (!chosen.length) throw new Error("choose at least one tile");
      return this.act({ action: "move", move: `exchange ${chosen.join("")}` });
    });
  }

  async hint() {
    const body = { ...this.question, top: 1, sort: "win" };
    const { moves } = await ask("POST /moves", { body, signal: this.thinking() });
    const [best] = moves;
    if (best.kind === "play") this.draft.lay(best.placements);
    else toast(`Hint: ${best.move}`);
    this.board.focus();
  }

  enable() {
    const { actions } = this.game;
    const allowed = {
      play: actions.includes("move") && this.draft.placements.length,
      pass: actions.includes("move"),
      hint: actions.includes("move"),
      exchange: this.game.can_exchange,
    };
    for (const [name, control] of Object.entries(this.buttons)) {
      control.disabled = !(name in allowed ? allowed[name] : actions.includes(name));
    }
    const score = this.draft.checked?.move?.score;
    fill(this.buttons.play, score == null ? "Play" : `Play for ${score}`);
  }

  show(game) {
    this.thinking();
    this.game = game;
    const { position, history } = game;
    this.question = { cgp: position.cgp, rules: position.rules.source, lexicon: position.lexicon };
    const last = history.findLast((event) => event.move || event.kind === "withdrawn");
    const recent = last?.kind === "play" ? last.placements : [];
    this.board.set({ rules: position.rules, tiles: position.board, recent, cursor: null });
    this.draft.reset(position, this.question, true);
    drawPlayers(this.scores, game.players, game.scores, game.over ? null : game.on_turn);
    drawUnseen(this.keys, position);
    fill(this.unseen, unseenSummary(position));
    this.drawSheet();
    this.actions.hidden = game.over;
    this.ending.hidden = !game.over;
    this.draft.verdict.hidden = game.over;
    const review = h(
      "a.button.primary.large",
      { href: link("review", { game: game.id }) },
      "Review this game",
    );
    fill(this.ending, review);
    if (game.actions.includes("reply")) this.awaitReply();
    else fill(this.status, h("strong", game.over ? outcome(game) : "Your turn"), this.lastNews());
  }

  lastNews() {
    const { history, players, over } = this.game;
    const event = history.at(-1);
    if (!event || over) return "";
    const what = event.move
      ? `${event.move}${event.kind === "play" ? ` for ${event.score}` : ""}`
      : eventName(event);
    return h("span.muted", ` · ${players[event.seat]}: ${what}`);
  }

  drawSheet() {
    const { history, players, seat } = this.game;
    const rows = history.map((event) =>
      h(
        "tr",
        { class: event.seat !== seat && "shaded" },
        h("td.who.name", players[event.seat]),
        h("td", event.move ? drawMove(event.move) : h("span.muted", eventName(event))),
        h("td.number.muted", signed(event.score)),
        h("td.number", h("strong", event.total)),
      ),
    );
    const head = h(
      "thead",
      h("tr", h("th", "Player"), h("th", "Move"), h("th.number", "Score"), h("th.number", "Total")),
    );
    const nothing = empty("tiles", "No moves yet", "The first word must cover the star.");
    fill(this.sheet, rows.length ? h("table.sheet", head, h("tbody", rows)) : nothing);
    requestAnimationFrame(() => this.sheet.scrollTo(0, this.sheet.scrollHeight));
  }
}

export async function mount(root, context) {
  const { game } = context.params;
  if (!game) return mountLobby(root, context);
  const duel = new Duel(game, context.signal);
  await duel.reload();
  fill(root, duel.layOut());
}
