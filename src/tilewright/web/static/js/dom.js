// Building elements. Text always goes in as text nodes, so users' words are never read as markup.

import { action, ignoreSecondTap } from "./action.js";

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M6 9l6 6 6-6",
  filter: "M4 6h16M7 12h10M10 18h4",
  plus: "M12 5v14M5 12h14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  recall: "M12 4v11M7 10l5 5 5-5M5 20h14",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  turn: "M4 7h9a4 4 0 0 1 4 4v9M13 16l4 4 4-4",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 0 0-14 0M16 16l5 5",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
  picture: "M3 5h18v14H3zM3 16l5-5 6 6M13 16l3-3 5 5M16 9v.01",
  tiles: "M3 8h8v8H3zM13 8h8v8h-8z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  alert: "M12 4l10 17H2zM12 10v5M12 18v.01",
};

/**
 * @template {Element} Built
 * @param {Built} element @param {string[]} classes @param {(Attributes | Child)[]} parts
 */
function build(element, classes, parts) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : null;
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "class") element.classList.add(...`${value || ""}`.split(" ").filter(Boolean));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  return fill(element, /** @type {Child[]} */ (parts));
}

/**
 * An element from "tag.class.class", optional attributes (`onclick` adds a listener) and children.
 * @template {string} Selector
 * @param {Selector} selector @param {(Attributes | Child)[]} parts
 */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {Selected<Selector>} */ (build(document.createElement(tag), classes, parts));
}

/** @param {string} selector @param {(Attributes | Child)[]} parts */
export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, parts);
}

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return child instanceof Node ? [child] : child || child === 0 ? [`${child}`] : [];
}

/**
 * Replace an element's children. Lists are flattened; false, null and "" are left out.
 * @template {Element} Filled
 * @param {Filled} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
  return element;
}

/** A part of the page that is always there. @param {string} selector */
export const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  h("button.button", { type: "button", onclick, ...attributes }, label);

/** @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label });

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => {
  control.setAttribute("aria-label", label);
  return h("label.field", h("span", label), control);
};

/** @param {Attributes} attributes */
export const lettersInput = (attributes) =>
  h("input.letters", {
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    ...attributes,
  });

/**
 * A drop-down list. Each choice is a value, or a pair of value and label.
 * @param {(string | string[])[]} choices @param {string | null} [value] @param {(value: string) => unknown} [onchange]
 */
export function select(choices, value, onchange = () => {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const list = h(
    "select",
    pairs.map(([key, label]) => h("option", { value: key, selected: key === value }, label)),
  );
  list.addEventListener("change", () => onchange(list.value));
  return list;
}

/**
 * A row of buttons of which one is pressed. `labels` maps values to text; `.choose(value)` presses one.
 * @template {string} Key
 * @param {string} name @param {Record<Key, string>} labels @param {NoInfer<Key>} value
 * @param {(value: Key) => unknown} onchange
 */
export function segments(name, labels, value, onchange) {
  const buttons = /** @type {Key[]} */ (Object.keys(labels)).map((key) =>
    h("button", { type: "button", value: key, onclick: () => onchange(key) }, labels[key]),
  );
  /** @param {Key} chosen */
  const choose = (chosen) => {
    for (const each of buttons) each.setAttribute("aria-pressed", `${each.value === chosen}`);
  };
  choose(value);
  return Object.assign(h("div.segments", { role: "group", "aria-label": name }, buttons), { choose });
}

/** @param {Icon} picture @param {string} title @param {Child} text @param {Child[]} more */
export const empty = (picture, title, text, ...more) =>
  h("div.empty", icon(picture), h("strong", title), h("p", text), more);

export const isTouch = matchMedia("(pointer: coarse)").matches;
/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A figure with its sign, or a dash if it is unknown. What rounds to nothing is never negative.
 * @param {number | null | undefined} number
 */
export function signed(number, digits = 0) {
  if (number == null) return "–";
  const size = Math.abs(number).toFixed(digits);
  return `${number < 0 && Number(size) ? "−" : "+"}${size}`;
}

/** What is not certain is never rounded to a certainty. @param {number | null} share */
export function percent(share, digits = 1) {
  if (share == null) return "–";
  const [text, step] = [(100 * share).toFixed(digits), 10 ** -digits];
  if (share < 1 && Number(text) === 100) return `>${100 - step}%`;
  return share > 0 && Number(text) === 0 ? `<${step}%` : `${text}%`;
}

/** @param {string} time */
export const shortDay = (time) =>
  new Date(time).toLocaleDateString(undefined, { day: "numeric", month: "short" });

/** @param {string} text @param {"good" | "warn" | "bad"} [kind] */
export function toast(text, kind = "good") {
  const note = h("p.notice", { class: kind }, sentence(text));
  fill(part(".toasts"), note);
  setTimeout(() => note.remove(), kind === "good" ? 3500 : 7000);
}

/**
 * A modal form. It stays open, showing the message, if `submit` throws, and with no message if that gives
 * false. With no `label` for its button it has only Close.
 * @param {string} title @param {Child} content @param {string} [label] @param {() => unknown} [submit]
 */
export function dialog(title, content, label, submit) {
  const problem = h("p.notice.bad", { role: "alert" });
  const confirm = h("button.button.primary", label);
  const onsubmit = action(async () => {
    confirm.classList.add("busy");
    try {
      if ((await submit?.()) !== false) box.close();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (error.name !== "AbortError") fill(problem, sentence(error.message));
    }
    confirm.classList.remove("busy");
  });
  const cancel = button(label ? "Cancel" : "Close", () => box.close());
  const form = h(
    "form.stack",
    { onsubmit },
    h("h2", title),
    content,
    problem,
    h("footer.row", cancel, label && confirm),
  );
  const onclose = () => {
    box.remove();
    ignoreSecondTap();
  };
  /** @type {HTMLDialogElement} */
  const box = h("dialog", { "aria-label": title, onclose }, form);
  part("main").append(box);
  box.showModal();
  ignoreSecondTap();
  return box;
}

/**
 * Ask a question to which the button `label` says yes.
 * @param {string} question @param {string} label @param {Child} [text] @returns {Promise<boolean>}
 */
export const confirmed = (question, label, text) =>
  new Promise((answer) => {
    const box = dialog(question, text && h("p", text), label, () => answer(true));
    box.addEventListener("close", () => answer(false));
  });

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A field of text to pass on, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const box = h("textarea", { rows: 3, readonly: true }, text);
  const copy = async () => {
    box.select();
    // A page from another machine, as on a phone, is not given the clipboard, but has the older command.
    const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
    const isCopied = await written.then(
      () => true,
      () => document.execCommand("copy"),
    );
    fill(control, isCopied ? "Copied" : "Selected");
  };
  const control = button("Copy", copy, { "aria-label": `Copy ${label}` });
  return h("div.row.ends", field(label, box), control);
}
