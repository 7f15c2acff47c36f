// Building elements. Text always goes in as text nodes, so users' words are never read as markup.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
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

function build(element, classes, parts) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

/** An element from "tag.class.class", optional attributes (`onclick` adds a listener) and children. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, parts);
}

/** Replace an element's children. Lists are flattened; false, null and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (label, onclick, attributes = {}) =>
  h("button.button", { type: "button", onclick, ...attributes }, label);

export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label });

export const field = (label, control) => {
  control.setAttribute("aria-label", label);
  return h("label.field", h("span", label), control);
};

export const lettersInput = (attributes) =>
  h("input.letters", {
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    ...attributes,
  });

/** A drop-down list. Each choice is a value, or a pair of value and label. */
export function select(choices, value, onchange = () => {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  return h(
    "select",
    { onchange: (event) => onchange(event.target.value) },
    pairs.map(([key, label]) => h("option", { value: key, selected: key === value }, label)),
  );
}

/** A row of buttons of which one is pressed. `labels` maps values to text; `.choose(value)` presses one. */
export function segments(name, labels, value, onchange) {
  const buttons = Object.entries(labels).map(([key, label]) =>
    h("button", { type: "button", value: key, onclick: () => onchange(key) }, label),
  );
  const group = h("div.segments", { role: "group", "aria-label": name }, buttons);
  group.choose = (chosen) => {
    for (const each of buttons) each.setAttribute("aria-pressed", each.value === chosen);
  };
  group.choose(value);
  return group;
}

export const empty = (picture, title, text, ...more) =>
  h("div.empty", icon(picture), h("strong", title), h("p", text), more);

export const isTouch = matchMedia("(pointer: coarse)").matches;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A figure with its sign, or a dash if it is unknown. What rounds to nothing is never negative. */
export function signed(number, digits = 0) {
  if (number == null) return "–";
  const size = Math.abs(number).toFixed(digits);
  return `${number < 0 && Number(size) ? "−" : "+"}${size}`;
}

export function toast(text, kind = "good") {
  const note = h("p.notice", { class: kind }, sentence(text));
  fill(document.querySelector(".toasts"), note);
  setTimeout(() => note.remove(), kind === "good" ? 3500 : 7000);
}

/** A modal form. It stays open, showing the message, if `submit` throws. With no `action` it has no button. */
export function dialog(title, content, action, submit) {
  const problem = h("p.notice.bad", { role: "alert" });
  const confirm = action && h("button.button.primary", action);
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      box.close();
    } catch (error) {
      fill(problem, sentence(error.message));
    }
    confirm.disabled = false;
  }
  const cancel = button(action ? "Cancel" : "Close", () => box.close());
  const form = h(
    "form.stack",
    { onsubmit },
    h("h2", title),
    content,
    problem,
    h("footer.row", cancel, confirm),
  );
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, form);
  document.querySelector("main").append(box);
  box.showModal();
  return box;
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
