// The router. A page is a module whose `mount(root, visit)` builds it.

import { addressWriter, link, readLink } from "./address.js";
import { ApiError, ask } from "./api.js";
import { button, empty, fill, h, iconButton, part, sentence, toast } from "./dom.js";
import { Menu, PAGES } from "./menu.js";

const menu = new Menu(part("nav"));
let stay = new AbortController();
let shown = "";
/** A browser does not fetch a module again once that has failed, until the page is reloaded. */
let isUnloaded = false;
/** @type {Api["Options"] | undefined} */
let options;

async function route() {
  stay.abort();
  stay = new AbortController();
  const { signal } = stay;
  const { page: named, params } = readLink(location.hash);
  const page = Object.hasOwn(PAGES, named) ? named : "analyse";
  // A message belongs to the page that gave it.
  if (page !== shown) fill(part(".toasts"));
  shown = page;
  menu.show(page);
  menu.point(page, link(page, params));
  const writer = addressWriter(page, signal, (address) => menu.point(page, address));
  const root = h("div");
  fill(part("main"), root);
  try {
    const [{ mount }, found] = await Promise.all([
      PAGES[page][1]().catch(unloaded),
      options ?? ask("GET /options", { signal }),
    ]);
    options = found;
    if (!signal.aborted) await mount(root, { params, options, signal, ...writer });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isPassing = error.status === 0 || error.status === 401 || error.status >= 429;
    if (!isPassing) menu.point(page, link(page));
    const again =
      isPassing || !Object.keys(params).length
        ? button("Try again", () => (isUnloaded ? location.reload() : route()))
        : button("Start afresh", () => location.assign(link(page)));
    const message = empty("alert", "This page cannot be shown", sentence(error.message), again);
    fill(root, h("div.column.card", h("h1.unseen", PAGES[page][0]), message));
  }
}

/** A module that could not be fetched fails with a TypeError. @param {Error} error @returns {never} */
function unloaded(error) {
  isUnloaded = true;
  throw error instanceof TypeError ? new ApiError(`its files did not arrive: ${error.message}`, 0) : error;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark =
    dataset.theme === "system"
      ? matchMedia("(prefers-color-scheme: dark)").matches
      : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

// A refusal that no page shows in its own place becomes a toast; an abandoned request is no news.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError) toast(event.reason.message, "bad");
  if (event.reason instanceof ApiError || event.reason?.name === "AbortError") event.preventDefault();
});
addEventListener("hashchange", route);
part(".top").append(iconButton("theme", "Switch between light and dark", switchTheme));
route();
