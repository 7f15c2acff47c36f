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
      const valueOf = (field) => (field.type === "checkbox" || field.type === "radio" ? field.checked : field.value);
      const tidy = (field) => (field.type === "number" && field.value ? Number(field.value) : valueOf(field) || 0);
      const fields = shown("main :is(input:not([type=file]), select, textarea)");
      const laid = shown(".board .tile:not(.preview)");
      return {
        page: document.querySelector("nav [aria-current]").dataset.page,
        board: laid.filter((tile) => !tile.matches(".draft")).map((tile) => tile.parentElement.id + tile.textContent).join(),
        rack: shown(".under-board .rack > *").map((slot) => slot.textContent),
        premiums: shown(".square").map((square) => square.dataset.premium).join(""),
        ...Object.fromEntries(fields.filter(tidy).map((field) => [field.ariaLabel ?? nameOf(field.parentElement), tidy(field)])),
        sheet: shown(".sheet tbody tr").map((row) => row.textContent),
        words: shown("[aria-label='Your play'] .scroll > *").map((row) => row.textContent),
      };
    },

    async seriousFaults() {
      const faults = [];
      for (const [theme, runOnly] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
        document.documentElement.dataset.theme = theme;
        await Promise.all(document.getAnimations().map((each) => each instanceof CSSTransition && each.finish()));
        const { violations } = await axe.run({ ...(runOnly && { runOnly }), resultTypes: ["violations"] });
        for (const { id, impact, nodes } of violations)
          if (impact === "serious" || impact === "critical")
            faults.push(`${theme} ${id}: ${nodes.slice(0, 3).map(({ html, any }) => `${html.slice(0, 90)} ${any[0]?.message.slice(0, 130) ?? ""}`)}`);
      }
      return faults;
    },
  };
})();
