// Dragging a tile with a mouse, a pen or a finger.

const SLACK = 6;

/**
 * Follow the pointer from a `pointerdown` on `source`. Once it has moved, `makeGhost()` travels with it
 * and `drop(x, y)` is called where it is let go. A press that does not move stays an ordinary click.
 */
export function drag(down, source, makeGhost, drop) {
  if (down.button || !down.isPrimary) return;
  const listening = new AbortController();
  const { signal } = listening;
  let ghost;

  function move(event) {
    if (!ghost && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLACK) return;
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

  function end(event) {
    listening.abort();
    if (!ghost) return;
    ghost.remove();
    source.classList.remove("lifted");
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, { capture: true });
    setTimeout(() => removeEventListener("click", swallow, { capture: true }));
    if (event.type === "pointerup") drop(event.clientX, event.clientY);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
