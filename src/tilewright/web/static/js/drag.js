// Dragging a tile with a mouse, a pen or a finger.

const SLACK = { mouse: 6, finger: 10 };
const CLOSE_BY = 14;

/**
 * Follow the pointer from a `pointerdown` on `source`. Once it has moved, `makeGhost()` travels with it
 * and `drop(x, y)` is called where it is let go. A press that does not move stays an ordinary click.
 * @param {PointerEvent} down @param {HTMLElement} source @param {() => HTMLElement} makeGhost
 * @param {(x: number, y: number) => unknown} drop
 */
export function drag(down, source, makeGhost, drop) {
  if (down.button || !down.isPrimary) return;
  const listening = new AbortController();
  const { signal } = listening;
  const slack = down.pointerType === "touch" ? SLACK.finger : SLACK.mouse;
  /** @type {HTMLElement | undefined} */
  let ghost;

  /** @param {PointerEvent} event */
  function move(event) {
    if (!ghost && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < slack) return;
    if (!ghost) {
      const isSideways = Math.abs(event.clientX - down.clientX) > Math.abs(event.clientY - down.clientY);
      if (isSideways || getComputedStyle(source).touchAction === "none") preventFling(source, signal);
      ghost = makeGhost();
      ghost.classList.add("ghost");
      ghost.style.setProperty("--size", `${Math.max(40, source.offsetHeight)}px`);
      document.body.append(ghost);
      source.classList.add("lifted");
    }
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    listening.abort();
    if (!ghost) return;
    ghost.remove();
    source.classList.remove("lifted");
    swallowClick();
    if (event.type === "pointerup") drop(event.clientX, event.clientY);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/**
 * Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
 * @param {HTMLElement} source @param {AbortSignal} signal
 */
function preventFling(source, signal) {
  const settings = { signal, passive: false };
  source.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), settings);
}

/** Whether this point of the screen is on the element. @param {Element} element @param {number} x @param {number} y */
export const isOn = (element, x, y) => element.contains(document.elementFromPoint(x, y));

/**
 * Which of a row's children is nearest to this point, or -1 if the point is not on or close by the row.
 * @param {Element} row @param {number} x @param {number} y
 */
export function placeAt(row, x, y) {
  /** @param {Element} element */
  const distance = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  const distances = [...row.children].map(distance);
  return distance(row) > CLOSE_BY ? -1 : distances.indexOf(Math.min(...distances));
}

/** @template Item @param {Item[]} items @param {number} from @param {number} to */
export const moved = (items, from, to) => items.toSpliced(from, 1).toSpliced(to, 0, items[from]);

/** Letting go may also click. Any click that is meant begins with a press, or comes from a key. */
function swallowClick() {
  const listening = new AbortController();
  const settings = { capture: true, signal: listening.signal };
  addEventListener("click", (click) => click.detail && click.stopPropagation(), settings);
  addEventListener("pointerdown", () => listening.abort(), settings);
}
