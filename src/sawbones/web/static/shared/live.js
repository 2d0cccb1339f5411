// Following a campaign as it changes, and saying so whenever that fails.

import { api, campaign, key, pause } from "./api.js";
import { h, measured, onTop, show } from "./dom.js";
import { Refusal } from "./refusal.js";

/** @typedef {Api.GMView | Api.PlayerView} View */

const SILENCE = 22_000; // The server speaks at least every five seconds.
const CONNECTING = 8000;
const RETRY = 1000;
const RETRY_REFUSED = 3000;

const banner = h("div", { class: "not-live", role: "alert", hidden: true });
onTop.append(measured(banner, "--banner"));

/** @type {number | null} */
let since = null;
/** For how many milliseconds the page has been live without a break. */
export const liveFor = () => (since === null ? 0 : Date.now() - since);

/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/**
 * A page that loaded afresh before its reply came would take its request for a lost one.
 * @param {Promise<unknown>} requests
 */
export const reloadOnlyAfter = (requests) => (sending = requests);

function notLive(why = "What you see may be out of date. Reconnecting…") {
  since = null;
  if (banner.hidden || !banner.textContent.endsWith(why))
    show(banner, h("b", "Not live."), " ", why);
  banner.hidden = false;
}

/** The declarations of the campaign's game, however long the server takes to be reached. */
export async function gamePlayed() {
  for (; ; await pause(RETRY)) {
    try {
      return await api("GET", `${campaign}/game`);
    } catch (error) {
      if (!(error instanceof Refusal && [0, 503].includes(error.status))) throw error;
      notLive(error.message);
    }
  }
}

/**
 * Pass on each view. A connection starts with a whole one.
 *
 * Resolves if the key is refused. The campaign's file may only be away for a moment, so the tries
 * go on, and the page loads afresh if one succeeds.
 * @template {View} V
 * @param {Api.Declaration} game
 * @param {(view: V) => void} onView
 * @returns {Promise<void>}
 */
export const watch = (game, onView) => new Promise((resolve) => follow(game, onView, resolve));

/**
 * @template {View} V
 * @param {Api.Declaration} game
 * @param {(view: V) => void} onView
 * @param {() => void} onRefused
 */
async function follow(game, onView, onRefused) {
  let refused = false;
  /** @param {V | { game?: undefined }} view Empty, if it is only a sign of life. */
  function heard(view) {
    if (refused) return location.reload();
    // Everything on the page was built for another game, or for another version of this one.
    if (view.game && (view.game !== game.id || view.fingerprint !== game.fingerprint))
      return sending.then(() => location.reload());
    if (view.game !== undefined) onView(view);
    since ??= Date.now();
    banner.hidden = true;
  }
  for (; ; await pause(refused ? RETRY_REFUSED : RETRY)) {
    await listen(heard);
    if (banner.hidden) notLive();
    // A socket is never told why it was refused. A request is, but is not worth a long wait.
    const asked = api("GET", `${campaign}/game`, null, { signal: AbortSignal.timeout(2000) });
    const trouble = await asked.then(() => null).catch((error) => error);
    notLive(trouble?.status ? trouble.message : undefined);
    refused ||= trouble?.status === 401;
    if (refused) onRefused();
  }
}

/**
 * One connection. It is over when it closes or falls silent.
 * @template Message
 * @param {(message: Message) => void} heard
 * @returns {Promise<void>}
 */
function listen(heard) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${campaign}/live`, [
    "sawbones",
    key ?? "",
  ]);
  return new Promise((resolve) => {
    // By the clock, since timers stop while a phone sleeps.
    let due = Date.now() + CONNECTING;
    const check = () => Date.now() > due && end();
    const timer = setInterval(check, 1000);
    function end() {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", check);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve();
    }
    document.addEventListener("visibilitychange", check);
    socket.onclose = end;
    socket.onmessage = ({ data }) => {
      due = Date.now() + SILENCE;
      heard(JSON.parse(data));
    };
  });
}
