// What test_every_page.py asks of a page, whichever it is.

(() => {
  const shown = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.closest("[inert]"));
  const nameOf = (element) => (element.ariaLabel ?? element.textContent).trim().slice(0, 40);
  /** These take many seconds, open the system's dialogs, or change what other tests share. */
  const SPARED = /^(Learn|Deep|Review \d|Always start|Picture|Choose|Download|Export|Copy|Add your own|(Add|Remove) \S+ (to|from) )/;
  const QUICK_CHOICES = { Rules: ["classic", "wordfeud", "wwf-11"], "Word list": ["english", "english-d0"] };
  const CONTROLS = "button, a[href^='#'], select, textarea, input:not([type=file], [type=date]), summary, .moves tbody tr, .square";

  window.probes = {
    /** A control, by two shares from 0 to 1. Like ones, such as the squares, count as one at first. */
    choose(kindShare, share) {
      const root = shown("dialog[open]").at(-1) ?? document.querySelector("main");
      const usable = shown(CONTROLS, root).filter((each) => !each.disabled && !SPARED.test(nameOf(each)));
      const alike = (each) => (each.matches("tr, .square, .key, .tile, .word") ? each.classList[0] ?? "row" : each);
      const kinds = [...Map.groupBy(usable, alike).values()];
      const central = shown(".square", root).filter((square) => /^[F-J][6-9]$/.test(square.id));
      if (central.length) kinds.push(central, central, central);
      const pick = (list, at) => list[Math.floor(at * list.length)];
      const element = pick(pick(kinds, kindShare) ?? [], share);
      if (!element) return null;
      const name = nameOf(element);
      if (element.matches("select")) {
        const values = [...element.options].map(({ value }) => value);
        element.value = pick(values.filter((value) => QUICK_CHOICES[name]?.includes(value) ?? true), share) ?? element.value;
        for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
        return { kind: "select", name, value: element.value };
      }
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const takesText = element.matches("textarea, input:not([type=radio], [type=checkbox]), .square");
      const kind = element.type === "number" ? "number" : takesText ? "text" : "control";
      return { kind, name, x: x + width / 2, y: y + height / 2 };
    },

    /** Mend the connection, close the dialogs, and take up any offer to ask again. */
    recover() {
      network.next.length = 0;
      for (const dialog of shown("dialog[open]")) dialog.close();
      shown("main button").find((each) => /^(Try|Check) again$/.test(each.textContent))?.click();
    },

    /** The user's work, as the page shows it. */
    work() {
      const asShown = (field) => (field.matches(".letters") ? field.value.toUpperCase() : field.value);
      const valueOf = (field) => (field.type === "checkbox" || field.type === "radio" ? field.checked : asShown(field));
      const tidy = (field) => (field.type === "number" && field.value ? Number(field.value) : valueOf(field) || 0);
      const fields = [...shown("main :is(input:not([type=file]), select, textarea)"), ...document.querySelectorAll(".conditions :is(input, select)")];
      const laid = shown(".board .tile:not(.preview)");
      return {
        page: document.querySelector("nav [aria-current]").dataset.page,
        board: laid.filter((tile) => !tile.matches(".draft")).map((tile) => tile.parentElement.id + tile.textContent).join(),
        rack: shown(".under-board .rack > *").map((slot) => slot.textContent),
        premiums: shown(".square").map((square) => square.dataset.premium).join(""),
        ...Object.fromEntries(fields.filter(tidy).map((field) => [field.ariaLabel ?? nameOf(field.parentElement), tidy(field)])),
        sheet: shown("tr[data-seat]").map((row) => row.textContent),
        words: shown("[aria-label='Your play'] .scroll > *").map((row) => row.textContent),
      };
    },

    /** In the dialog on top, or else the page. With `rules`, by only those. A board is slow, so its row 8 may stand for it. */
    async seriousFaults(theme, rules, wholeBoard) {
      document.documentElement.dataset.theme = theme;
      await new Promise(requestAnimationFrame);
      for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
      const dialog = shown("dialog[open]").at(-1);
      const exclude = wholeBoard ? [] : ".board > :not(:nth-child(8))";
      const settings = { ...(rules && { runOnly: rules }), resultTypes: ["violations"] };
      const { violations } = await axe.run({ include: dialog ?? "html", exclude }, settings);
      const tell = ({ html, any }) => `${html.slice(0, 90)} ${any[0]?.message.slice(0, 130) ?? ""}`;
      const faults = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map(tell)}`);
      const { scrollWidth, clientWidth } = dialog ?? document.documentElement;
      return scrollWidth > clientWidth ? [...faults, "it is wider than the screen"] : faults;
    },
  };
})();
