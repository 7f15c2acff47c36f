// Screenshots: taking one in by paste, drop or choice, and the card that asks about what is in doubt.

import { ignoreSecondTap } from "./action.js";
import { PREMIUMS } from "./board.js";
import { button, count, dialog, fill, h, icon, iconButton, sentence } from "./dom.js";
import { confirmed, settled } from "./doubts.js";
import { describe, drawTile } from "./tiles.js";

/** @typedef {import("./doubts.js").Setup} Setup */

const CROP = 96;

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/");

/**
 * A button for choosing a picture. One that is pasted, and any file that is dropped, goes to `read` too.
 * @param {AbortSignal} signal @param {(file: File) => unknown} read
 */
export function pictureButton(signal, read) {
  const onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) read(file);
  };
  const accept = "image/png,image/jpeg,image/webp";
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  /** @param {Event} event @param {File | boolean | undefined} found */
  const take = (event, found) => {
    if (!found || document.querySelector("dialog")) return;
    event.preventDefault();
    if (found instanceof File) read(found);
  };
  /** Office programs copy text as a picture too, and a field should get the text. @param {ClipboardEvent} event */
  const isText = ({ target, clipboardData }) =>
    target instanceof Element &&
    target.matches("input, textarea") &&
    clipboardData?.types.includes("text/plain");
  /** @param {ClipboardEvent} event */
  const pasted = (event) => !isText(event) && [...(event.clipboardData?.files ?? [])].find(isPicture);
  addEventListener("paste", (event) => take(event, pasted(event)), { signal });
  addEventListener("dragover", (event) => take(event, event.dataTransfer?.types.includes("Files")), {
    signal,
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer?.files[0]), { signal });
  const title = "Read a screenshot: choose, paste or drop one";
  return [button(icon("picture"), () => input.click(), { title, "aria-label": "Picture" }), input];
}

/** @param {Api["Doubt"]} doubt */
function drawCrop({ crop, place }) {
  const canvas = h("canvas", {
    width: CROP,
    height: CROP,
    role: "img",
    "aria-label": `${place} in the picture`,
  });
  const bytes = Uint8Array.from(atob(crop), (char) => char.charCodeAt(0));
  createImageBitmap(new Blob([bytes])).then((image) =>
    canvas.getContext("2d")?.drawImage(image, 0, 0, CROP, CROP),
  );
  return canvas;
}

/** @param {Api["Rules"]} rules @param {string} kind @param {string | null} choice @param {() => unknown} onclick */
function drawChoice(rules, kind, choice, onclick) {
  if (kind === "premium" && choice)
    return button(PREMIUMS[choice][0] || "Plain", onclick, { "aria-label": PREMIUMS[choice][1] });
  return choice ? drawTile(rules, choice, { onclick }) : button("Empty", onclick);
}

/** Everything that the place of a doubt could hold, in groups. @param {Api["Rules"]} rules @param {string} kind */
function everyChoice(rules, kind) {
  if (kind === "premium") return [Object.keys(PREMIUMS).filter((symbol) => symbol !== "#")];
  const [blank, ...letters] = rules.tiles;
  const tiles = letters.map(({ tile }) => tile);
  if (kind === "rack") return [[...tiles, blank.tile, null]];
  return [[...tiles, null], letters.map((letter) => letter.blank)];
}

/** Shows what a setup's `picture` leaves in doubt. Each answer calls `edit` with the changes. */
export class PictureCard {
  element = h("section.card.near.picture", { "aria-label": "From the picture", hidden: true });
  #board;
  #edit;
  /** What the card was drawn from, or "" while it says something else. */
  #shown = "";

  /** @param {import("./board.js").Board} board @param {(changes: Partial<Setup>) => unknown} edit */
  constructor(board, edit) {
    this.#board = board;
    this.#edit = edit;
  }

  /** Scroll the card into view: below the board, where that stays at the top of the screen. */
  reveal() {
    const frame = this.#board.element;
    const covered = getComputedStyle(frame).position === "sticky" ? frame.offsetHeight : 0;
    this.element.style.scrollMarginTop = `${covered}px`;
    this.element.scrollIntoView({ block: "nearest" });
  }

  wait() {
    this.#shown = "";
    fill(this.element, h("p.muted", { role: "status" }, "Reading the picture…")).hidden = false;
    this.reveal();
  }

  /** @param {Error} error */
  refuse({ name, message: text }) {
    if (name === "AbortError") return;
    this.#shown = "";
    this.element.hidden = false;
    const close = iconButton("close", "Close", () => this.#edit({}));
    fill(this.element, h("div.row.spread", h("p.notice.bad", { role: "alert" }, sentence(text)), close));
    this.reveal();
  }

  /** @param {Setup} setup @param {Api["Rules"]} rules */
  show(setup, rules) {
    const { picture } = setup;
    const shown = JSON.stringify(setup);
    this.element.hidden = !picture || Boolean(picture.isClosed);
    if (!picture || this.#shown === shown) return;
    this.#shown = shown;
    const { doubts, warnings } = picture;
    const done = button(doubts.length ? "All are right" : "Close", () =>
      this.#edit({ picture: { ...confirmed(picture), isClosed: true } }),
    );
    const title = doubts.length ? `${count(doubts.length, "place")} to check` : "No square is in doubt";
    fill(
      this.element,
      h("div.row.spread", h("strong", { role: "status" }, title), done),
      h(
        "div.stack.scroll",
        doubts.map((doubt) => this.#question(setup, rules, doubt)),
        this.#whoseScores(picture, setup.scores),
        warnings.map((text) => h("p.notice", sentence(text))),
      ),
    );
  }

  /** @param {Setup} setup @param {Api["Rules"]} rules @param {Api["Doubt"]} doubt */
  #question(setup, rules, doubt) {
    const { kind, place, choices, reason } = doubt;
    /** @type {HTMLDialogElement | undefined} */
    let box;
    /** @param {string | null} choice */
    const answer = (choice) => {
      ignoreSecondTap();
      box?.close();
      this.#edit(settled(setup, rules, doubt, choice));
    };
    /** @param {string | null} choice */
    const offer = (choice) => drawChoice(rules, kind, choice, () => answer(choice));
    const other = () => {
      const groups = everyChoice(rules, kind).map((group) => h("div.tiles", group.map(offer)));
      box = dialog(`What is ${kind === "rack" ? "" : "on "}${place}?`, [drawCrop(doubt), groups]);
    };
    const [read, ...others] = choices.map(offer);
    const name =
      kind === "premium"
        ? PREMIUMS[choices[0] ?? "."][1]
        : choices[0]
          ? describe(rules, choices[0])
          : "empty";
    read.classList.add("as-read");
    return h(
      "div.row.doubt",
      { role: "group", "aria-label": place },
      drawCrop(doubt),
      h(
        "div.stack",
        h("p.small", h("strong", sentence(place)), ` is read as ${name}, but ${reason}.`),
        h("div.tiles", read, others, button("…", other, { "aria-label": "Other", title: "Other" })),
      ),
    );
  }

  /** @param {import("./doubts.js").Picture} picture @param {number[]} scores */
  #whoseScores(picture, scores) {
    const shown = picture.shown_scores;
    if (picture.scores || scores.some(Boolean)) return null;
    if (!shown) return h("p.notice", "No scores were read: type them under Your score and Their score.");
    /** @param {number} ours */
    const choose = (ours) => this.#edit({ scores: [shown[ours], shown[1 - ours]] });
    const buttons = shown.map((score, ours) => button(String(score), () => choose(ours)));
    return h("div.row", { role: "group", "aria-label": "Your score is" }, "Your score is", buttons);
  }
}
