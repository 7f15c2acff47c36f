// @ts-nocheck
// The analysis board. `setup` is what the user has typed; `position` is what the server made of it.

import { addressOf } from "../address.js";
import { ask, newest, refusal } from "../api.js";
import { Board } from "../board.js";
import { Choices } from "../choices.js";
import {
  button,
  dialog,
  field,
  fill,
  h,
  iconButton,
  isTouch,
  lettersInput,
  segments,
  toast,
} from "../dom.js";
import { answeredAgain, keepPicture, keptPicture, stillInDoubt, without } from "../doubts.js";
import { DRAFT_HINT, Draft } from "../draft.js";
import { PremiumEditor, TileEditor, toCgp } from "../editor.js";
import { EnginePanel } from "../engine.js";
import { isPicture, PictureCard, pictureButton } from "../picture.js";
import { unseenSummary } from "../tiles.js";

const EXAMPLE = "15/15/15/5C9/5O9/5N9/5T9/3ZERDA7/5O9/5L9/5E9/15/15/15/15 AAGLNOS/ 50/64 0";
const MODES = { edit: "Edit board", move: "Try a move", premiums: "Premiums" };
const HINTS = {
  edit: isTouch
    ? "Tap a square, then letters. Tap it again to turn."
    : "Click a square and type. Arrows turn; Shift makes a blank.",
  move: DRAFT_HINT,
  premiums: "Choose a premium, then the squares that have it.",
};

const rackText = (text) => text.replace(/[ *_]/g, "?").replace(/[^\p{L}?·[\]]/gu, "");

/** The end of a CGP, less the counts that end a game: they belong to the board that they came with. */
const withoutCountdown = (tail) => tail.replace(/^\d+/, "0").replace(/ (ltl|passes|over) \w+;/g, "");

/** The question that this page's address asks. */
const addressed = ({ cgp, rules, lexicon, layout }) => ({ cgp, rules, lexicon, layout: layout?.split("/") });

/** The question for pasted text: a link from Share, or a CGP, perhaps in the quotes that a shell needs. */
function pasted(text, lexicon) {
  const search = text.match(/#\/analyse\?(\S+)/)?.[1];
  if (search) return addressed(Object.fromEntries(new URLSearchParams(search)));
  const cgp = text.trim().replace(/^(["'`])(.*)\1$/s, "$2");
  if (!cgp) throw new Error("paste a position or a game, or choose a file");
  return { cgp, lexicon: /\blex\b/.test(cgp) ? null : lexicon };
}

function setupOf(position) {
  return {
    rules: position.rules.source,
    layout: position.rules.custom_layout ? position.rules.layout : null,
    lexicon: position.lexicon,
    board: position.board,
    racks: position.racks,
    scores: position.scores,
    tail: position.cgp.split(" ").slice(3).join(" "),
  };
}

const questionOf = (setup) => ({
  cgp: toCgp(setup),
  rules: setup.rules,
  lexicon: setup.lexicon,
  layout: setup.layout,
});

class Analysis {
  /** Every setup so far, for going back and forward; `at` is the one shown. */
  history = [];
  at = -1;
  board = new Board();
  checks = new PictureCard(this.board, (changes) => this.settle(changes));
  keys = h("div.keys");
  unseen = h("p.muted.small");
  invalid = h("p.notice.bad");
  back = iconButton("back", "Back", () => this.go(this.at - 1));
  forward = iconButton("next", "Forward", () => this.go(this.at + 1));
  modes = segments("What the board does", MODES, "edit", (mode) => this.setMode(mode));
  playDraft = button("Play this move", () => this.play(this.draft.placements), {
    class: "primary",
    hidden: true,
  });
  racks = [
    lettersInput({ placeholder: "Your rack", "aria-label": "Your rack", maxlength: 54 }),
    h("input", { placeholder: "If any are known", autocomplete: "off", spellcheck: "false", maxlength: 54 }),
  ];
  scores = [0, 1].map(() => h("input", { type: "number", min: -9999, max: 9999 }));

  constructor({ options, signal, remember }) {
    this.remember = remember;
    this.signal = newest(signal);
    this.pictureButton = pictureButton(signal, (file) => this.readPicture(file));
    this.editor = new TileEditor(this.board, (board) => this.editBoard(board));
    this.painter = new PremiumEditor(this.board, (layout) => this.editLayout(layout));
    this.engine = new EnginePanel(this.board, signal, (move) => this.play(move.move));
    this.choices = new Choices(options, {}, (change) => this.choose(change), {
      learned: () => this.refresh(),
    });
    this.draftHooks = {
      coach: true,
      begin: () => this.mode === "move" || this.setMode("move"),
      submit: () => this.play(this.draft.placements),
      change: () => {
        this.playDraft.hidden = !this.draft.checked?.move;
      },
    };
    this.draft = new Draft(this.board, signal, this.draftHooks);
    for (const input of [...this.racks, ...this.scores])
      input.addEventListener("input", () => this.editFields());
  }

  get setup() {
    return this.history[this.at];
  }

  layOut() {
    const tools = [
      button("Import", () => this.openImport()),
      button("Share", () => this.openShare()),
      button("Clear", () => this.load({ ...questionOf(this.setup), cgp: null })),
    ];
    this.premiumTools = h(
      "div.stack",
      this.painter.element,
      h(
        "div.row.even",
        button("All plain", () =>
          this.editLayout(this.position.rules.layout.map((row) => row.replace(/./g, "."))),
        ),
        button("Standard", () => this.edit({ layout: null })),
      ),
    );
    const left = h(
      "div.left.stack",
      h(
        "section.card.near.palette",
        { "aria-label": "Unseen tiles" },
        this.keys,
        this.unseen,
        this.premiumTools,
      ),
      h(
        "section.card",
        { "aria-label": "Position" },
        h("div.row", this.choices.fields),
        this.choices.advice,
        h("div.row", field("Your score", this.scores[0]), field("Their score", this.scores[1])),
        field("Their tiles", this.racks[1]),
        h("div.row.even", tools),
      ),
    );
    const centre = h("div.centre.stack", this.board.element, this.draft.element, this.draft.verdict);
    const start = h("div.row", this.racks[0], this.pictureButton, this.back, this.forward);
    const top = h("div.card.first", start, this.modes);
    const right = h(
      "div.right.stack",
      top,
      this.checks.element,
      this.playDraft,
      this.invalid,
      this.engine.element,
    );
    this.element = h("div.table.study", centre, right, left);
    return this.element;
  }

  setMode(mode) {
    this.mode = this.element.dataset.mode = mode;
    this.modes.choose(mode);
    this.board.handler = { edit: this.editor, move: this.draft, premiums: this.painter }[mode];
    this.board.set({ cursor: null });
    this.keys.hidden = this.unseen.hidden = mode === "premiums";
    this.premiumTools.hidden = mode !== "premiums";
    this.draftHooks.hint = HINTS[mode];
    this.draft.recall();
  }

  /** Start from a position that the server reads. */
  async load(body, picture) {
    this.adopt(await ask("POST /position", { body, signal: this.signal() }), [], picture);
  }

  /** Start from a screenshot, which tells the rules; or read the present one again by those `chosen`. */
  async readPicture(file, chosen) {
    const earlier = this.setup;
    const query = chosen ?? { usual_rules: earlier.rules, usual_lexicon: earlier.lexicon };
    const read = async () => {
      const { position, ...reading } = await ask("POST /picture", {
        query,
        content: file,
        signal: this.signal(),
      });
      const picture = { ...reading, file, answers: [] };
      if (chosen) {
        const setup = answeredAgain({ ...setupOf(position), picture }, position.rules, earlier);
        await this.load(questionOf(setup), setup.picture);
      } else this.adopt(position, [], picture);
      this.setMode("move");
      this.checks.reveal();
    };
    this.checks.wait();
    await read().catch(refusal((text) => this.checks.refuse(text)));
  }

  /** An answer about the picture. */
  settle(changes) {
    this.push({ ...this.setup, ...changes });
    this.showFields();
    this.checks.show(this.setup, this.position.rules);
    return this.refresh();
  }

  adopt(position, recent = [], picture = null) {
    for (const warning of position.warnings) toast(warning, "warn");
    this.push({ ...setupOf(position), recent, picture });
    this.showFields();
    this.engine.forget();
    this.show(position);
  }

  push(setup) {
    this.history.splice(++this.at, Infinity, setup);
  }

  go(at) {
    if (!this.history[at]) return;
    this.at = at;
    this.showFields();
    return this.refresh();
  }

  edit(changes) {
    this.push({ ...this.setup, ...changes, picture: stillInDoubt(this.setup, this.position.rules, changes) });
    return this.refresh();
  }

  editBoard(board) {
    this.board.set({ tiles: board, invalid: [], problems: [], recent: [] });
    this.edit({ board, recent: [], tail: withoutCountdown(this.setup.tail) });
  }

  editLayout(layout) {
    const [row, column] = this.position.rules.start;
    if (layout[row][column] === "#") return toast("The start square cannot be blocked", "bad");
    this.board.set({ rules: { ...this.position.rules, layout } });
    this.edit({ layout });
  }

  editFields() {
    for (const input of this.racks) {
      if (input.value !== rackText(input.value)) input.value = rackText(input.value);
    }
    const racks = this.racks.map((input) => input.value);
    const scores = this.scores.map((input) => Math.trunc(input.valueAsNumber) || 0);
    this.edit({
      racks: [...racks, ...this.setup.racks.slice(2)],
      scores: [...scores, ...this.setup.scores.slice(2)],
    });
  }

  /**
   * Other rules keep the tiles if they fit; if not, the board is emptied, and Back brings them back.
   * A picture is read again by them, unless a reload has lost its file.
   */
  async choose(change) {
    const { picture } = this.setup;
    const question = questionOf({
      ...this.setup,
      ...change,
      ...(change.rules && { layout: null, tail: "0" }),
    });
    try {
      const fresh = await ask("POST /position", { body: { ...question, cgp: null }, signal: this.signal() });
      const shape = ({ rules }) =>
        JSON.stringify([rules.layout.length, rules.tiles.map((kind) => kind.tile)]);
      const isSameSize = fresh.rules.layout.length === this.position.rules.layout.length;
      if (picture?.file && change.rules && isSameSize)
        await this.readPicture(picture.file, { rules: question.rules, lexicon: question.lexicon });
      else if (shape(fresh) === shape(this.position))
        await this.load(question, change.rules ? without(picture, "premium") : picture);
      else this.adopt(fresh);
    } finally {
      this.choices.show(this.setup);
    }
  }

  async play(move) {
    const checked = await ask("POST /check", {
      body: { ...questionOf(this.setup), move },
      signal: this.signal(),
    });
    if (checked.move) this.adopt(checked.after, checked.move.placements);
    else toast(checked.problem, "bad");
  }

  async refresh() {
    this.engine.forget();
    const request = ask("POST /position", { body: questionOf(this.setup), signal: this.signal() });
    const position = await request.catch(
      refusal((text) => this.engine.explain("alert", "Cannot read this", text)),
    );
    if (position) this.show(position);
  }

  showFields() {
    for (const seat of [0, 1]) {
      this.racks[seat].value = this.setup.racks[seat];
      this.scores[seat].value = this.setup.scores[seat];
    }
    this.choices.show(this.setup);
  }

  show(position) {
    const { setup } = this;
    const question = questionOf(setup);
    this.position = position;
    const invalid = position.invalid_words.flatMap((word) => word.squares);
    const problems = position.problems.flatMap((problem) => problem.squares);
    this.board.set({ rules: position.rules, tiles: position.board, invalid, problems, recent: setup.recent });
    this.board.set({ doubts: setup.picture?.doubts ?? [] });
    this.checks.show(setup, position.rules);
    this.draft.reset(position, question);
    this.editor.drawKeys(this.keys, position);
    fill(this.unseen, unseenSummary(position));
    const words = position.invalid_words.map(({ word }) => word).join(", ");
    fill(this.invalid, words && `Not in the word list: ${words}`);
    this.back.disabled = this.at === 0;
    this.forward.disabled = this.at === this.history.length - 1;
    this.remember(addressOf(position));
    if (setup.picture) keepPicture(addressOf(position), setup.picture);
    this.engine.show(position, question);
  }

  openImport() {
    const text = h("textarea", { rows: 4, placeholder: EXAMPLE, spellcheck: "false" });
    const file = h("input", { type: "file" });
    const example = button("Use the example", () => text.setRangeText(EXAMPLE, 0, text.value.length), {
      class: "quiet",
    });
    const content = [
      field("Paste a position (CGP) or a game (GCG)", text),
      example,
      field("Or open a game file or a screenshot", file),
    ];
    dialog("Import", content, "Import", async () => {
      if (isPicture(file.files[0])) return this.readPicture(file.files[0]);
      const game = file.files[0] ?? (/^[#>]/m.test(text.value) && text.value);
      if (!game) return this.load(pasted(text.value, this.setup.lexicon));
      const record = await ask("POST /record", { content: game, signal: this.signal() });
      for (const { position } of record.turns)
        this.push({ ...setupOf({ ...record.final, ...position }), recent: [] });
      this.adopt({ ...record.final, warnings: record.warnings.slice(0, 1) });
    });
  }

  openShare() {
    const copyable = (label, value) =>
      field(
        label,
        h("textarea", { rows: 3, readonly: true, onfocus: (event) => event.target.select() }, value),
      );
    dialog("Share this position", [copyable("Link", location.href), copyable("CGP", this.position.cgp)]);
  }
}

export async function mount(root, context) {
  const page = new Analysis(context);
  const table = page.layOut();
  const { cgp, rules, lexicon } = context.params;
  const picture = keptPicture(context.params);
  await page.load(cgp || rules || lexicon ? addressed(context.params) : page.choices.value, picture);
  page.setMode(picture ? "move" : "edit");
  fill(root, table);
  if (picture?.doubts.length) page.checks.reveal();
}
