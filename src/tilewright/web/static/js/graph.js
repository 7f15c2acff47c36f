// The graph of the first player's winning chances.

import { fill, svg } from "./dom.js";

export class Graph {
  element = svg("svg.graph", { role: "img", "aria-label": "Winning chances, turn by turn" });
  #length = 1;

  /** A click calls `go` with the index of the nearest turn. @param {(index: number) => unknown} go */
  constructor(go) {
    this.element.addEventListener("click", (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      go(Math.max(0, Math.round(((event.clientX - left) / width) * (this.#length + 0.5)) - 1));
    });
  }

  /**
   * `points` are for the turns judged so far, out of `length`; `now` is the one shown.
   * @param {{chance: number, mark?: string}[]} points @param {number} length @param {number} now
   * @param {string[]} names
   */
  draw(points, length, now, names) {
    this.#length = length;
    /** @param {number} index */
    const x = (index) => (100 * (index + 1)) / (length + 0.5);
    /** @param {number} chance */
    const y = (chance) => 80 - 60 * chance;
    const line = `M0 50${points.map(({ chance }, index) => `L${x(index)} ${y(chance)}`).join("")}`;
    const stretched = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path.area", { d: `${line}V50z` }),
      svg("path.even", { d: "M0 50H100" }),
      now < length && svg("path.now", { d: `M${x(now)} 0V100` }),
      svg("path.curve", { d: line }),
    );
    const marks = points.map(
      ({ chance, mark }, index) =>
        mark &&
        svg("circle", {
          class: mark,
          cx: `${x(index)}%`,
          cy: `${y(chance)}%`,
          r: mark === "minor" ? 3 : 4.5,
        }),
    );
    /** @param {string} name @param {number | string} height */
    const label = (name, height) => svg("text", { x: 8, y: height }, `${name.slice(0, 30)} ahead`);
    fill(this.element, stretched, marks, label(names[0], 14), label(names[1], "95%"));
  }
}
