// Talking to the server. A route is named as in the docs, "GET /games/{game}", which gives its types.

import { present } from "./address.js";

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if no answer came */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = "the server does not answer: is `tilewright serve` still running?";
const IN_DOUBT = "the server did not answer, so that may or may not be done: it is safe to try again";
const PAUSES = [200, 1000];

/**
 * One request, and its raw response.
 * @template {Route} R
 * @param {R} route @param {Question<R>} [question] @param {Record<string, string>} [headers]
 */
export async function send(route, { path, query, body, content, signal } = {}, headers = {}) {
  const [method, pattern] = route.split(" ");
  const names = /** @type {Record<string, string>} */ (/** @type {unknown} */ (path));
  const place = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(names[name]));
  const search = present(/** @type {Values} */ (query ?? {})).toString();
  const response = await fetch(`api/v1${place}${search && "?"}${search}`, {
    method,
    headers: { "Content-Type": body ? "application/json" : "application/octet-stream", ...headers },
    body: body ? JSON.stringify(body) : content,
    signal,
  }).catch(explain);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new ApiError(answer.detail ?? `the server failed (${response.status})`, response.status);
}

/** @param {Error} error @returns {never} */
function explain(error) {
  throw error.name === "AbortError" ? error : new ApiError(UNREACHABLE, 0);
}

/** @param {Response} response */
const read = (response) => (response.status === 204 ? null : response.json().catch(explain));

/**
 * A question that changes nothing.
 * @template {Route} R
 * @param {R} route @param {Question<R>} [question] @returns {Promise<Answer<R>>}
 */
export async function ask(route, question) {
  const answer = await read(await send(route, question));
  question?.signal?.throwIfAborted();
  return answer;
}

/** The keys of changes that got no answer, by request. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * A change to what the server stores. It goes on when the page is left, and is sent again if its answer is
 * lost: it carries a key, for which the server acts once and then repeats its answer.
 * @template {Route} R
 * @param {R} route @param {Omit<Question<R>, "signal">} [question] @returns {Promise<Answer<R>>}
 */
export async function perform(route, question = {}) {
  const { content } = question;
  const file = content instanceof File && [content.name, content.size, content.lastModified];
  const request = JSON.stringify([route, question, file]);
  const key = unanswered.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.clear();
  for (const pause of [0, ...PAUSES]) {
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    try {
      return await read(await send(route, question, { "Idempotency-Key": key }));
    } catch (error) {
      if (!hasStatus(error, 0)) throw error;
    }
  }
  unanswered.set(request, key);
  throw new ApiError(IN_DOUBT, 0);
}

/**
 * Delete something. One that is already gone, as from another tab, is no failure.
 * @template {Extract<Route, `DELETE ${string}`>} R
 * @param {R} route @param {Question<R>["path"]} path @param {Question<R>["query"]} [query]
 */
export async function remove(route, path, query) {
  await perform(route, { path, query }).catch((error) => {
    if (!hasStatus(error, 404)) throw error;
  });
}

/**
 * Each line of a streamed answer, as it arrives.
 * @template {Route} R
 * @param {R} route @param {Question<R>} question @returns {AsyncGenerator<Line<R>>}
 */
export async function* stream(route, question) {
  const { body } = await send(route, question);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read().catch(explain);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      question.signal?.throwIfAborted();
      if (message.detail) throw new ApiError(message.detail, 422);
      yield message;
    }
  }
}

/**
 * A source of signals for requests of which only the newest matters: each call aborts the one before.
 * @param {AbortSignal} pageSignal
 */
export function newest(pageSignal) {
  /** @type {AbortController | undefined} */
  let controller;
  pageSignal.addEventListener("abort", () => controller?.abort());
  return () => {
    controller?.abort();
    controller = new AbortController();
    if (pageSignal.aborted) controller.abort();
    return controller.signal;
  };
}

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof ApiError && error.status === status;

/**
 * A handler for `.catch` that passes the server's refusals to `show`, and lets other errors through.
 * @param {(message: string) => unknown} show @returns {(error: unknown) => undefined}
 */
export const refusal = (show) => (error) => {
  if (!(error instanceof ApiError)) throw error;
  show(error.message);
};
