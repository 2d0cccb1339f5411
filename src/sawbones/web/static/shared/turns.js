// Sending actions, and saying what came of them.

import { campaign } from "./api.js";
import { stillWaiting } from "./attention.js";
import { toast } from "./dom.js";
import { post } from "./outbox.js";

// A GM has a fight to keep moving, and a player has their own dice in hand.
const BY_DEFAULT = location.pathname === "/play";

export const realDice = {
  get on() {
    return (localStorage.getItem("real-dice") ?? String(BY_DEFAULT)) === "true";
  },
  set on(value) {
    localStorage.setItem("real-dice", String(value));
  },
};

/** @type {Map<string, () => boolean>} */
const begun = new Map();
/**
 * Whether this page began a dialogue, and the person has done nothing else since.
 * @param {Api.Dialogue} dialogue
 */
export const isAwaited = (dialogue) => Boolean(begun.get(dialogue.id)?.());

/**
 * `control` and `typed` tell a second try from a second action: see `post`.
 * @param {string} command
 * @param {object} body
 * @param {string} control
 * @param {unknown} [typed]
 */
export const act = async (command, body, control, typed) =>
  tell(await begin(`actions/${command}`, body, control, typed));

/** @param {string} line */
export const sendLine = (line) => begin("line", { line }, `line ${line}`, line);

/**
 * @param {string} route
 * @param {object} body
 * @param {string} control
 * @param {unknown} typed
 */
export async function begin(route, body, control, typed) {
  const path = `${campaign}/${route}?ask=true&real-dice=${realDice.on}`;
  const waiting = stillWaiting();
  const turn = await post(control, () => ({ path, body }), typed);
  if (turn.dialogue) begun.set(turn.dialogue.id, waiting);
  return turn;
}

/**
 * What happened, in words. A dialogue, if there is one, arrives with the live view.
 * @param {Api.Turn & { again?: boolean }} turn
 */
export const upshot = ({ done, again, summary }) =>
  done ? [again && "Sent twice, done once.", summary].filter(Boolean).join(" ") : "";

/** Where a page says what happened. */
export const voice = { say: (/** @type {string} */ text) => toast(text) };

/** @param {Api.Turn & { again?: boolean }} turn */
export function tell(turn) {
  if (upshot(turn)) voice.say(upshot(turn));
  return turn;
}
