// Talking to the server. The key comes in the link's fragment, which browsers never send.

export const address = new URLSearchParams(location.search);
export const campaign = `/api/campaigns/${encodeURIComponent(address.get("campaign"))}`;

const linked = new URLSearchParams(location.hash.slice(1)).get("key");
const playing = location.pathname === "/play";
if (linked && !playing) {
  // The GM's key leaves the address bar, where players might see it.
  localStorage.setItem("key", linked);
  history.replaceState(null, "", location.pathname + location.search);
}
const key = playing ? linked : localStorage.getItem("key");

/** An error to show to the user. Its status tells it apart from a fault in the page. */
export const refusal = (status, message) => Object.assign(new Error(message), { status });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function send(method, path, body, { signal, once } = {}) {
  if (!key) throw refusal(401, "This page needs its key. Open the whole link that you were given.");
  const headers = { Authorization: `Bearer ${key}` };
  if (once) headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (body && !(body instanceof Blob)) body = JSON.stringify(body);
  // What applies only once is safe to send again over a poor connection.
  for (let tries = once ? 3 : 1; ; await pause(500)) {
    const response = await fetch(path, { method, headers, body, signal }).catch((error) => {
      if (error.name === "AbortError") throw error;
      if (!--tries) throw refusal(0, "The server cannot be reached. Is Sawbones still running?");
    });
    if (response?.ok) return response;
    if (response) {
      const problem = await response.json().catch(() => ({ error: "The server failed." }));
      throw refusal(response.status, problem.error);
    }
  }
}

export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

const SILENCE = 25_000;

/** Follow the campaign for ever. Each new connection starts with the whole view, so none is missed. */
export async function watch(onView, onTrouble) {
  let connection;
  document.addEventListener("visibilitychange", () => document.hidden || connection.abort());
  for (;;) {
    connection = new AbortController();
    let watchdog;
    try {
      const response = await send("GET", `${campaign}/events`, null, connection);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (
        let buffer = "", chunk;
        !(chunk = await reader.read().catch(() => ({ done: true }))).done;
      ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => connection.abort(), SILENCE);
        const events = (buffer + chunk.value).split("\n\n");
        buffer = events.pop();
        for (const event of events)
          if (event.startsWith("data: ")) onView(JSON.parse(event.slice(6)));
      }
    } catch (error) {
      if (!("status" in error) && error.name !== "AbortError") throw error;
      if ("status" in error) onTrouble(error);
      if (error.status === 401) return;
    }
    clearTimeout(watchdog);
    await pause(connection.signal.aborted ? 0 : 1000);
  }
}
