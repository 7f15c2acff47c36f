// Reviews that are running. They go on when their page is left, and the server stores each turn.

import { ApiError, stream } from "./api.js";

/** @typedef {{deep: boolean, stop: AbortController}} Run */

/** By game. @type {Map<number, Run>} */
const runs = new Map();
const news = new EventTarget();

/** @typedef {{review?: Api["GameReview"], failure?: string}} Progress */

/** @param {number} game @param {Progress} progress */
const tell = (game, progress) => news.dispatchEvent(new CustomEvent(`${game}`, { detail: progress }));

/** @param {number} game */
export const running = (game) => runs.get(game);

/** @param {number} game @param {(progress: Progress) => unknown} listen @param {AbortSignal} signal */
export function watchReview(game, listen, signal) {
  news.addEventListener(`${game}`, (event) => listen(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** @param {number} game */
export function stopReview(game) {
  runs.get(game)?.stop.abort();
  runs.delete(game);
  tell(game, {});
}

/** One game is reviewed deeply at a time: another's stops, and can be resumed. @param {number} game @param {boolean} deep */
export async function startReview(game, deep) {
  for (const [other, run] of runs) if (other === game || (deep && run.deep)) stopReview(other);
  const run = { deep, stop: new AbortController() };
  runs.set(game, run);
  tell(game, {});
  /** @type {Progress} */
  const last = {};
  try {
    const question = { path: { game }, query: { deep }, signal: run.stop.signal };
    for await (const review of stream("POST /reviews/{game}", question)) {
      if (review.done) last.review = review;
      else tell(game, { review });
    }
  } catch (error) {
    if (error instanceof ApiError) last.failure = error.message;
    else if (!run.stop.signal.aborted) throw error;
  } finally {
    if (runs.get(game) === run) {
      runs.delete(game);
      tell(game, last);
    }
  }
}
