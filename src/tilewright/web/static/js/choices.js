// Choosing rules and a word list that fit each other, and learning leave values for them.

import { action } from "./action.js";
import { ask, refusal, stream } from "./api.js";
import { button, field, fill, h, select, sentence, toast } from "./dom.js";
import { manageLists } from "./lists.js";

const MANAGE = " manage";

/** @typedef {{rules: string, lexicon: string}} Choice */

/**
 * Two `fields`, for rules and word list, and `advice` on the pair, to go under them.
 * `.show({rules, lexicon})` sets them and `.value` reads them. Choosing one changes the other to fit, unless
 * the rules are `fixed`. `learned` is called once there are better leave values; without it, none are offered.
 */
export class Choices {
  #rules = h("div.field");
  #lexicon = h("div.field");
  fields = [this.#rules, this.#lexicon];
  advice = h("div.stack", { hidden: true });
  #options;
  #change;
  #fixed;
  #learned;
  /** @type {string | null} */
  #advised = null;
  #picks = 0;

  /**
   * @param {Api["Options"]} options @param {Partial<Choice>} value
   * @param {(change: {rules?: string, lexicon: string}) => unknown} [change]
   * @param {{fixed?: boolean, learned?: () => unknown}} [settings]
   */
  constructor(options, value, change = () => {}, { fixed = false, learned } = {}) {
    this.#options = options;
    this.#change = change;
    this.#fixed = fixed;
    this.#learned = learned;
    const { rules, lexicon } = options.defaults;
    /** @type {Choice} */
    this.value = value.rules || value.lexicon ? { rules: "classic", lexicon: "english" } : { rules, lexicon };
    this.show(value);
  }

  /** @param {Partial<Choice>} value */
  show({ rules = this.value.rules, lexicon = this.value.lexicon }) {
    const focused = this.fields.find((holder) => holder.contains(document.activeElement));
    this.value = { rules, lexicon };
    const names = this.#options.lexicons.map((list) => list.name);
    const lists = [...new Set([...names, lexicon]), [MANAGE, "Add your own…"]];
    /** @param {string} name */
    const pickList = (name) => (name === MANAGE ? this.#manage() : this.pick({ lexicon: name }));
    const presets = this.#options.rules;
    const ruleSets = presets.includes(rules)
      ? presets
      : [...presets, [rules, rules.includes("=") ? "custom" : rules]];
    fill(
      this.#rules,
      field(
        "Rules",
        select(ruleSets, rules, (name) => this.pick({ rules: name })),
      ),
    );
    fill(this.#lexicon, field("Word list", select(lists, lexicon, pickList)));
    focused?.querySelector("select")?.focus();
    this.#advise();
  }

  /** Choose the rules or the list. With neither, or the same list, the page is told to ask again. @param {Partial<Choice>} change */
  async pick(change) {
    const pick = ++this.#picks;
    const keep = /** @type {"rules" | "lexicon"} */ (change.rules ? "rules" : "lexicon");
    const query = { ...this.value, ...change, keep };
    const fitted = this.#fixed
      ? query
      : await ask("GET /pairing", { query }).catch(refusal((text) => toast(text, "bad")));
    if (pick !== this.#picks) return;
    if (!fitted) return this.show({});
    /** @type {{rules?: string, lexicon: string}} */
    const changes = { lexicon: fitted.lexicon };
    if (change.rules || fitted.rules !== this.value.rules) changes.rules = fitted.rules;
    this.#advised = null;
    this.show(changes);
    this.#change(changes);
  }

  #manage() {
    this.show({});
    manageLists(this.#options, this.value, (lexicon) => this.pick({ lexicon }));
  }

  async #advise() {
    const asked = JSON.stringify(this.value);
    if (asked === this.#advised) return;
    this.#advised = asked;
    const found = await ask("GET /pairing", { query: this.value }).catch((error) => ({
      warnings: [`${error.message}`],
      can_learn: false,
    }));
    if (asked !== this.#advised) return;
    const warnings = found.warnings.map((text) => h("p.notice", sentence(text)));
    const offer = found.can_learn && this.#learned && this.#offer(this.value);
    fill(this.advice, warnings, offer).hidden = !(warnings.length || offer);
  }

  /** @param {Choice} body */
  #offer(body) {
    const text = h(
      "span.muted.small",
      "Play in this game gets stronger once it has learned which tiles to keep.",
    );
    const learn = action(async () => {
      const bar = h("progress", { "aria-label": "Learning", value: 0 });
      fill(row, h("span.muted.small", "Learning…"), bar);
      try {
        for await (const { share } of stream("POST /leaves", { body })) bar.value = share;
        toast("Learned, and kept for next time.");
        this.#learned?.();
      } finally {
        this.#advised = null;
        this.#advise();
      }
    });
    const row = h("div.row.spread", text, button("Learn", learn, { title: "Done once, in under a minute" }));
    return row;
  }
}
