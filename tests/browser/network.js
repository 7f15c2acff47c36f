// A bad connection for a page under test. Each [route, mishap] in `network.next` befalls the next request
// whose address holds `route`: its answer is "lost", "slow", or "held" until `network.release()`.

(() => {
  const real = window.fetch;
  const held = [];
  let open = 0;
  let lastHeard = 0;
  let isRetryDue = false;
  const RETRIES = 1200;
  window.network = {
    next: [],
    get holding() {
      return held.length;
    },
    release: () => held.splice(0).map((resume) => resume()),
    isQuiet: () =>
      !open &&
      performance.now() - lastHeard > (isRetryDue ? RETRIES : 80) &&
      document.querySelector("main > div > *") !== null,
  };
  window.fetch = async (address, settings) => {
    const index = network.next.findIndex(([route]) => address.includes(route));
    const mishap = index < 0 ? null : network.next.splice(index, 1)[0][1];
    open += 1;
    try {
      const response = await real(address, settings);
      if (!response.headers.get("content-type")?.includes("ndjson")) await response.clone().arrayBuffer();
      isRetryDue = mishap === "lost" && "Idempotency-Key" in settings.headers;
      if (mishap === "lost") throw new TypeError("Failed to fetch");
      if (mishap === "slow") await new Promise((resume) => setTimeout(resume, 300));
      if (mishap === "held") await new Promise((resume) => held.push(resume));
      settings.signal?.throwIfAborted();
      return response;
    } finally {
      open -= 1;
      lastHeard = performance.now();
    }
  };
})();
