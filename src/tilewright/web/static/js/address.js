// Addresses. Each names a page and all that decides what it shows: `#/play?game=3f2a`.

/** @param {Values} values */
export const present = (values) =>
  new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) =>
      value == null || value === "" ? [] : [[name, String(value)]],
    ),
  );

/** @param {string} page @param {Values} [values] */
export function link(page, values = {}) {
  const search = present(values).toString().replaceAll("%2F", "/");
  return `#/${page}${search && "?"}${search}`;
}

/** The page and the values in what `link` gives. @param {string} hash */
export function readLink(hash) {
  const [, page = "", search] = hash.match(/^#?\/?([^?]*)\??(.*)$/s) ?? [];
  /** @type {Visit["params"]} */
  const params = Object.fromEntries(new URLSearchParams(search));
  return { page, params };
}

/** What an address holds for a position. @param {{cgp: string, rules: Pick<Api["Rules"], "source" | "custom_layout" | "layout">}} position */
export const addressOf = ({ cgp, rules }) => ({
  cgp,
  rules: rules.source !== "classic" || rules.custom_layout ? rules.source : null,
  layout: rules.custom_layout ? rules.layout.join("/") : null,
});

/** The position in an address, as the server is told it. @param {Visit["params"]} params @returns {AboutPosition} */
export const addressed = ({ cgp, rules, lexicon, layout }) => ({
  cgp,
  rules,
  lexicon,
  layout: layout?.split("/"),
});

/** A position that the server gave, as it is told it. @param {Api["Position"]} position @returns {AboutPosition} */
export const aboutPosition = ({ cgp, rules, lexicon }) => ({
  cgp,
  rules: rules.source,
  lexicon,
  layout: rules.custom_layout ? rules.layout : null,
});

/**
 * The functions with which one visit writes its address. `written` is told each new one.
 * @param {string} page @param {AbortSignal} signal @param {(address: string) => void} written
 * @returns {Pick<Visit, "remember" | "advance">}
 */
export function addressWriter(page, signal, written) {
  let shown = location.hash;
  let retry = 0;
  /** @param {Values} values @param {"pushState" | "replaceState"} how */
  function write(values, how) {
    clearTimeout(retry);
    // The address changes a moment before the visit hears that it is over.
    if (signal.aborted || location.hash !== shown) return;
    const address = link(page, values);
    written(address);
    if (address === shown) return;
    try {
      history[how](null, "", address);
    } catch {
      // Some browsers throw, and others do nothing, when it changes as fast as a person can type.
    }
    shown = location.hash;
    if (shown !== address) retry = setTimeout(() => write(values, how), 1000);
  }
  return {
    remember: (values) => write(values, "replaceState"),
    advance: (values) => write(values, "pushState"),
  };
}
