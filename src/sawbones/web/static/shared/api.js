// Talking to the server. The key comes in the link's fragment, which browsers never send.

import { Refusal } from "./refusal.js";

export const address = new URLSearchParams(location.search);
/** @type {`/api/campaigns/${string}`} */
export const campaign = `/api/campaigns/${encodeURIComponent(address.get("campaign") ?? "")}`;

const linked = new URLSearchParams(location.hash.slice(1)).get("key");
const playing = location.pathname === "/play";
if (linked && !playing) {
  // The GM's key leaves the address bar, where players might see it.
  localStorage.setItem("key", linked);
  history.replaceState(null, "", location.pathname + location.search);
}
export const key = playing ? linked : localStorage.getItem("key");

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const requestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const TIME_LIMIT = 15_000;
// What applies only once is safe to send again, and a new try leaves a dead connection behind.
const REPEATS = { tries: 3, limit: 4000, apart: 300 };

/**
 * @typedef {object} Sending
 * @property {AbortSignal} [signal]
 * @property {string | true} [once] An Idempotency-Key, or true for a new one.
 * @property {boolean} [patient] Lifts the time limit.
 */

/**
 * A request, with its whole reply. No reply in time is a refusal with the status 0.
 * @param {Api.Method} method
 * @param {string} path
 * @param {object | null} [content]
 * @param {Sending} [options]
 */
export async function send(method, path, content, { signal, once, patient } = {}) {
  if (!key)
    throw new Refusal(401, "This page needs its key. Open the whole link that you were given.");
  /** @type {Record<string, string>} */
  const headers = { Authorization: `Bearer ${key}` };
  if (once) headers["Idempotency-Key"] = once === true ? requestId() : once;
  const body = content instanceof Blob ? content : content && JSON.stringify(content);
  const limit = once ? REPEATS.limit : TIME_LIMIT;
  const lastCall = Date.now() + TIME_LIMIT; // By the clock, since timers stop while a phone sleeps.
  for (let tries = once ? REPEATS.tries : 1; tries && Date.now() < lastCall; ) {
    const response = await attempt(path, { method, headers, body }, signal, patient ? 0 : limit);
    if (response?.ok) return response;
    if (response) {
      /** @type {Api.Schemas["Problem"]} */
      const problem = await response.json().catch(() => ({ error: "The server failed." }));
      throw new Refusal(response.status, problem.error, problem.faults);
    }
    if (--tries) await pause(REPEATS.apart);
  }
  throw new Refusal(0, "The server does not answer. Is Sawbones still running?");
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {AbortSignal | undefined} signal
 * @param {number} limit In milliseconds, or 0 for none.
 */
async function attempt(path, request, signal, limit) {
  signal?.throwIfAborted();
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  const timer = limit && setTimeout(hangUp, limit);
  signal?.addEventListener("abort", hangUp);
  try {
    const response = await fetch(path, { ...request, signal: connection.signal });
    await response.clone().arrayBuffer(); // A reply can also be lost half way.
    return response;
  } catch {
    signal?.throwIfAborted();
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", hangUp);
  }
}

/**
 * The JSON that answers a request.
 * @template {Api.Method} M
 * @template {string} Url
 * @param {M} method
 * @param {Url} path
 * @param {object | null} [content]
 * @param {Sending} [options]
 * @returns {Promise<Api.Reply<M, Url>>}
 */
export async function api(method, path, content, options) {
  const response = await send(method, path, content, options);
  return await (response.status === 204 ? null : response.json());
}
