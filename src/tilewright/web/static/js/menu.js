// The pages, and the menu of them.

import { link } from "./address.js";
import { fill, h, icon } from "./dom.js";
import { kept } from "./kept.js";

/**
 * By the name in their address, in the menu's order.
 * @type {Record<string, [string, () => Promise<{mount(root: HTMLElement, visit: Visit): unknown}>]>}
 */
export const PAGES = {
  analyse: ["Analyse", () => import("./pages/analyse.js")],
  play: ["Play", () => import("./pages/play.js")],
  review: ["Review", () => import("./pages/review.js")],
  games: ["My games", () => import("./pages/games.js")],
  study: ["Study", () => import("./pages/study.js")],
  enter: ["Enter", () => import("./pages/enter.js")],
  words: ["Words", () => import("./pages/words.js")],
  scavenge: ["Scavenge", () => import("./pages/scavenge.js")],
  api: ["API", () => import("./pages/reference.js")],
};
/** A narrow screen has the rest under More. */
const ALWAYS_SHOWN = 3;

/** Where each page was left, so that its tab leads back there. */
const addresses = kept("addresses", /** @type {Record<string, string>} */ ({}));

export class Menu {
  #tabs = new Map(
    Object.entries(PAGES).map(([page, [title]]) => [
      page,
      h("a", { href: addresses.value[page] ?? link(page), "data-page": page }, title),
    ]),
  );
  #more = h("button.more", { type: "button", popovertarget: "more-pages" });
  #rest = h("div", { id: "more-pages", popover: true, onclick: () => this.#close() });

  /** @param {Element} nav */
  constructor(nav) {
    const tabs = [...this.#tabs.values()];
    fill(nav, tabs.slice(0, ALWAYS_SHOWN), this.#more, fill(this.#rest, tabs.slice(ALWAYS_SHOWN)));
  }

  /** @param {string} page */
  show(page) {
    const [title] = PAGES[page];
    for (const [name, tab] of this.#tabs) {
      if (name === page) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    const isAmongRest = this.#rest.contains(this.#tabs.get(page) ?? null);
    fill(this.#more, isAmongRest ? title : "More", icon("down")).classList.toggle("current", isAmongRest);
    this.#more.ariaLabel = isAmongRest ? `${title}, and more pages` : "More pages";
    document.title = `${title} · Tilewright`;
    this.#close();
  }

  /** @param {string} page @param {string} address */
  point(page, address) {
    this.#tabs.get(page)?.setAttribute("href", address);
    addresses.set({ [page]: address });
  }

  #close() {
    if (this.#rest.matches(":popover-open")) this.#rest.hidePopover();
  }
}
