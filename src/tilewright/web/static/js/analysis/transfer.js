// Taking a position away from the analysis board: as a link, or saved under a name.

import { action } from "../action.js";
import { link, present, readLink } from "../address.js";
import { ask, hasStatus, perform, refusal, remove } from "../api.js";
import {
  confirmed,
  copyable,
  dialog,
  field,
  fill,
  h,
  iconButton,
  sentence,
  shortDay,
  toast,
} from "../dom.js";
import { scoreLine } from "../events.js";
import { kept } from "../kept.js";
import { fromAddress } from "./importing.js";
import { addressFor, depthShown, placeOf } from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/** @param {Notebook} notebook @param {string} cgp that of the position that is shown */
export async function openShare(notebook, cgp) {
  const { token } = await ask("GET /access");
  const address = new URL(link("analyse", addressFor(notebook)), location.href);
  address.search = `${present({ token })}`;
  dialog("Share this position", [
    copyable("Link", address.href),
    h(
      "p.muted.small",
      "The link keeps the rules and every variation.",
      token && " It holds this server's token, so whoever has it can use the whole app.",
    ),
    copyable("CGP", cgp),
    /\srules\s/.test(cgp) &&
      h("p.notice", "A CGP cannot hold these rules: choose them before you import it."),
  ]);
}

/** Each saved position as this browser last saved or opened it. */
const seen = kept("saved", /** @type {Record<string, {revision: number, address: string}>} */ ({}), {
  lasting: true,
});
/** @param {Notebook} notebook */
const savedForm = (notebook) => `${present(addressFor(notebook))}`;

/** Stepping through a line changes nothing. @param {Notebook} notebook */
export const isSaved = (notebook) =>
  seen.value[`${notebook.name}`]?.address.replace(/&at=\d+/, "") === savedForm({ ...notebook, at: 0 });

/** @param {Notebook} notebook @param {string} cgp @param {(name: string) => unknown} named */
export function openSave(notebook, cgp, named) {
  const input = h("input", {
    value: notebook.name,
    placeholder: "Such as the opponent's",
    required: true,
    maxlength: 100,
  });
  const address = savedForm(notebook);
  dialog("Save this position", field("Name", input), "Save", async () => {
    const name = input.value.trim();
    /** @param {number | undefined} revision */
    const save = (revision) => perform("POST /saved", { body: { name, cgp, address, revision } });
    const saved = await save(name === notebook.name ? seen.value[name]?.revision : 0).catch(async (error) => {
      if (!hasStatus(error, 409)) throw error;
      if (!(await confirmed(`Replace ${name}?`, "Replace", sentence(`${error.message}.`)))) return null;
      const { positions } = await ask("GET /saved");
      return save(positions.find((each) => each.name === name)?.revision);
    });
    if (!saved) return false;
    seen.set({ [name]: { revision: saved.revision, address } });
    named(name);
    toast(`Saved as ${name}.`);
  });
}

/** The user's rack and score come first, whoever is on turn. @param {string} cgp @param {Visit["params"]} params */
function standing(cgp, params) {
  const [, racks = [], scores = []] = cgp.split(" ").map((part) => part.split("/"));
  const place = placeOf(Number(params.you) || 0, depthShown(params), scores.length);
  const fromYou = [...scores.slice(place), ...scores.slice(0, place)];
  return [racks[place], scoreLine(fromYou.map(Number)), place > 0 && "their turn"];
}

/** @param {(notebook: Notebook) => unknown} take */
export async function openSaved(take) {
  const { positions } = await ask("GET /saved");
  const problem = h("p.notice.bad", { role: "alert" });
  const rows = positions.map(({ name, revision, updated, cgp, address }) => {
    const { params } = readLink(`#/analyse?${address}`);
    const open = action(async () => {
      const notebook = await fromAddress(params).catch(refusal((text) => fill(problem, sentence(text))));
      if (!notebook) return;
      seen.set({ [name]: { revision, address: savedForm(notebook) } });
      box.close();
      take({ ...notebook, name });
    });
    const forget = action(async () => {
      if (!(await confirmed(`Delete ${name}?`, "Delete"))) return;
      await remove("DELETE /saved", undefined, { name });
      seen.set({ [name]: undefined });
      row.remove();
    });
    const about = [...standing(cgp, params), shortDay(updated)].filter(Boolean).join(" · ");
    const row = h(
      "div.row",
      h("button.link.name", { type: "button", onclick: open }, name),
      h("span.muted.small.number", about),
      iconButton("close", `Delete ${name}`, forget),
    );
    return /** @type {HTMLElement} */ (row);
  });
  const none = h("p.muted", "Nothing is saved yet. Save keeps a position under a name, with its variations.");
  const box = dialog("Saved positions", [rows.length ? h("div.list.saved", rows) : none, problem]);
}
