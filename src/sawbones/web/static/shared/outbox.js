// Requests that change the campaign: sent in order, applied once, and never long after the click.

import { api, requestId } from "./api.js";
import { kept } from "./kept.js";
import { liveFor, reloadOnlyAfter } from "./live.js";
import { Refusal } from "./refusal.js";

/** @import { Kept } from "./kept.js" */

/**
 * @typedef {{ path: string, body?: object }} Request
 * @typedef {Request & { typed: string, id: string, at: number, left?: boolean }} Letter
 */

const LONGEST_QUEUE = 10_000;
const SEEN = 30_000; // So long in front of a live page, a person knows what became of a press.

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let losses = 0;
let underWay = 0;

export const isSending = () => underWay > 0;

/** The latest revision that the person has been shown. A reply can outrun the live view. */
export const shown = { revision: 0 };

/**
 * @param {string} control
 * @returns {Kept<Letter>}
 */
const unanswered = (control) => kept(`unanswered ${control}`);

/**
 * The person has moved on, so whatever `control` sends next is something new.
 * @param {string} control
 */
export const moveOn = (control) => unanswered(control).forget();

/**
 * The person has left `control`, perhaps only to see what became of it, so it goes by the time.
 * @param {string} control
 */
export function leave(control) {
  const letter = unanswered(control).get();
  if (letter) unanswered(control).set({ ...letter, left: true });
}

/**
 * Post what `request()` gives as { path, body }, once earlier requests have been answered.
 *
 * If the reply is lost, the next press of that `control` sends the very same request, so long as
 * what was `typed` is the same. A button has nothing typed to go by, so it goes by the time.
 * Resolves to the turn, marked `again` if it took a second press.
 * @param {string} control
 * @param {() => Request} request
 * @param {unknown} [typed]
 */
export function post(control, request, typed = null) {
  const [pressed, lossesBefore] = [Date.now(), losses];
  const sent = queue.then(() => {
    if (losses !== lossesBefore) throw lost("Later presses were not sent.");
    if (Date.now() - pressed > LONGEST_QUEUE)
      throw new Refusal(0, "The server is slow, so that was not sent. Press again.");
    return deliver(unanswered(control), request, JSON.stringify(typed));
  });
  underWay++;
  queue = sent.catch(() => {}).then(() => underWay--);
  reloadOnlyAfter(queue);
  return sent;
}

const lost = (more = "") =>
  new Refusal(
    0,
    `No reply came, so that may have been done. Press again: it applies once. ${more}`,
  );

/**
 * @param {Kept<Letter>} memory
 * @param {() => Request} request
 * @param {string} typed
 */
async function deliver(memory, request, typed) {
  const last = memory.get();
  const seen =
    last && (last.left || typed === "null") && Math.min(liveFor(), Date.now() - last.at) > SEEN;
  const again = last?.typed === typed && !seen;
  const letter = again ? last : { ...request(), typed, id: requestId() };
  const remember = () => memory.set({ ...letter, at: Date.now() });
  remember();
  try {
    const turn = /** @type {Api.Turn} */ (
      await api("POST", letter.path, letter.body, { once: letter.id })
    );
    memory.forget();
    shown.revision = Math.max(shown.revision, turn.report?.entry?.number ?? 0);
    return { ...turn, again };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status >= 400 && error.status < 500) memory.forget();
    if (error.status !== 0) throw error;
    losses++;
    remember();
    throw lost();
  }
}
