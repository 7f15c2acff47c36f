// Talking to the server, and keeping a page's state in the address.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = "the server does not answer: is `tilewright serve` still running?";
const present = (values) => Object.entries(values).filter(([, value]) => value != null && value !== "");

/** One request. `body` is sent as JSON and `content` as it is; either makes it a POST unless `method` says. */
export async function send(path, { method, query = {}, body, content, signal } = {}) {
  const search = new URLSearchParams(present(query)).toString();
  const response = await fetch(`api/v1/${path}${search && "?"}${search}`, {
    method: method ?? (body || content != null ? "POST" : "GET"),
    headers: { "Content-Type": body ? "application/json" : "application/octet-stream" },
    body: body ? JSON.stringify(body) : content,
    signal,
  }).catch(explain);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new ApiError(answer.detail ?? `the server failed (${response.status})`, response.status);
}

function explain(error) {
  throw error.name === "AbortError" ? error : new ApiError(UNREACHABLE, 0);
}

export const ask = async (path, options) => (await send(path, options)).json();

/** Each line of a streamed answer, as it arrives. */
export async function* stream(path, options) {
  const reader = (await send(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(explain);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.detail) throw new ApiError(message.detail, 422);
      yield message;
    }
  }
}

/** A source of signals for requests of which only the newest matters: each call aborts the one before. */
export function newest(pageSignal) {
  let controller;
  pageSignal.addEventListener("abort", () => controller?.abort());
  return () => {
    controller?.abort();
    controller = new AbortController();
    if (pageSignal.aborted) controller.abort();
    return controller.signal;
  };
}

/** A handler for `.catch` that passes the server's refusals to `show`, and lets other errors through. */
export const refusal = (show) => (error) => {
  if (!(error instanceof ApiError)) throw error;
  show(error.message);
};

export function link(page, values = {}) {
  const search = new URLSearchParams(present(values)).toString().replaceAll("%2F", "/");
  return `#/${page}${search && "?"}${search}`;
}

let retry;

/** Put a page's state in the address, and in its tab so that coming back restores it. */
export function remember(page, values) {
  const tab = document.querySelector(`nav [data-page="${page}"]`);
  tab.href = link(page, values);
  const write = () => {
    try {
      if (tab.ariaCurrent) history.replaceState(null, "", tab.href);
    } catch {
      // Some browsers refuse to change the address as fast as a person can type.
      clearTimeout(retry);
      retry = setTimeout(write, 1000);
    }
  };
  write();
}

/** What the analysis page's address holds for a position. */
export const addressOf = ({ cgp, rules }) => ({
  cgp,
  rules: rules.source !== "classic" || rules.custom_layout ? rules.source : null,
  layout: rules.custom_layout ? rules.layout.join("/") : null,
});
