// The router. A page is a module whose `mount(root, {params, options, signal})` builds it.

import { ApiError, ask } from "./api.js";
import { button, empty, fill, h, iconButton, sentence, toast } from "./dom.js";
import * as analyse from "./pages/analyse.js";
import * as play from "./pages/play.js";
import * as api from "./pages/reference.js";
import * as review from "./pages/review.js";
import * as scavenge from "./pages/scavenge.js";
import * as words from "./pages/words.js";

const PAGES = { analyse, play, review, scavenge, words, api };
let visit;
let options;

async function route() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, path, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const name = Object.hasOwn(PAGES, path) ? path : "analyse";
  // A message belongs to the page that gave it.
  if (!document.querySelector(`nav [data-page="${name}"]`).ariaCurrent)
    fill(document.querySelector(".toasts"));
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.dataset.page === name ? "page" : null;
    if (tab.dataset.page === name) document.title = `${tab.textContent} · Tilewright`;
  }
  const root = h("div");
  fill(document.querySelector("main"), root);
  try {
    options ??= await ask("options", { signal });
    const params = Object.fromEntries(new URLSearchParams(search));
    await PAGES[name].mount(root, { params, options, signal });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const again = button("Start afresh", () => (search ? location.assign(`#/${name}`) : route()));
    document.querySelector(`nav [data-page="${name}"]`).href = `#/${name}`;
    const message = empty("alert", "This page cannot be shown", sentence(error.message), again);
    fill(root, h("div.column.card", message));
  }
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
document.querySelector(".top").append(iconButton("theme", "Switch between light and dark", switchTheme));
route();
