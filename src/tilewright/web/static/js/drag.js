// Dragging a tile with a mouse, a pen or a finger.

const SLACK = { mouse: 6, finger: 10 };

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

/** Letting go may also click. Any click that is meant begins with a press, or comes from a key. */
function swallowClick() {
  const listening = new AbortController();
  const settings = { capture: true, signal: listening.signal };
  addEventListener("click", (click) => click.detail && click.stopPropagation(), settings);
  addEventListener("pointerdown", () => listening.abort(), settings);
}
