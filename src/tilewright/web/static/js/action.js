// Things that must happen once, however they are tapped.

/** Milliseconds within which a second tap is taken for part of the first, and how far from it in pixels. */
const DOUBLE_TAP = 500;
const REACH = 28;

/** @type {MouseEvent | undefined} */
let lastTap;
const shield = document.createElement("div");
shield.className = "shield";
shield.addEventListener("mousedown", (event) => event.preventDefault());
let lifting = 0;

addEventListener(
  "click",
  (event) => {
    if (event.target === shield) event.stopPropagation();
    else if (event.detail) lastTap = event;
  },
  { capture: true },
);
// A key that is held down presses once.
addEventListener(
  "keydown",
  (event) => {
    const isText = event.target instanceof HTMLTextAreaElement;
    if (!event.repeat || event.key !== "Enter" || isText) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** Cover the place of the last tap for a moment: whatever then lies under it was not aimed at. */
export function ignoreSecondTap() {
  const left = lastTap ? lastTap.timeStamp + DOUBLE_TAP - performance.now() : 0;
  if (!lastTap || left <= 0) return;
  const side = `${2 * REACH}px`;
  const place = { left: `${lastTap.clientX - REACH}px`, top: `${lastTap.clientY - REACH}px` };
  Object.assign(shield.style, { ...place, width: side, height: side });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
  clearTimeout(lifting);
  lifting = setTimeout(() => shield.remove(), left);
}

/**
 * `work` as a handler that does nothing while an earlier call runs, and that a double tap calls once.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} work @returns {(...given: Arguments) => Promise<void>}
 */
export function action(work) {
  let isRunning = false;
  return async (...given) => {
    // A form must stay on the page even when its second sending is ignored.
    if (given[0] instanceof SubmitEvent) given[0].preventDefault();
    if (isRunning) return;
    isRunning = true;
    ignoreSecondTap();
    try {
      await work(...given);
    } finally {
      isRunning = false;
    }
  };
}
