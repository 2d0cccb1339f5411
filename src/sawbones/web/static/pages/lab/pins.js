// The Lab's pins: how they differ from the question being asked, and how to ask all at once.

import { under } from "../../shared/records.js";
import { label } from "../../shared/words.js";
import { designsOf } from "./address.js";
import { meaning } from "./subject.js";

/** @typedef {Record<string, unknown>} Settings */
/** @typedef {{ game: string, about: string, question: Settings, rules: Settings }} Pin */
/** @typedef {Pin & { sweep: Record<string, string> }} Asked */

/**
 * @param {Pin} pin
 * @returns {Settings}
 */
const settings = ({ game, about, question, rules }) => ({
  game: about || game,
  ...question,
  ...rules,
});

/**
 * The settings in which these questions are not all alike. A swept one is the sweep's to set.
 * @param {Asked} now
 * @param {Pin[]} questions
 */
function differing({ sweep }, questions) {
  const all = questions.map(settings);
  return [...new Set(all.flatMap(Object.keys))].filter(
    (key) =>
      !Object.hasOwn(sweep, key) && new Set(all.map((each) => String(under(each, key)))).size > 1,
  );
}

/** @type {(pin: Pin, now: Asked) => boolean} */
export const differs = (pin, now) => differing(now, [pin, now]).length > 0;

/**
 * @param {Pin} pin
 * @param {Asked} now
 * @param {Api.Declaration[]} games
 */
export function differences(pin, now, games) {
  const { title = pin.game, labels = {} } = games.find(({ id }) => id === pin.game) ?? {};
  const [own, keys] = [settings(pin), differing(now, [pin, now])];
  const alike = pin.game === now.game && "play" in pin.question === "play" in now.question;
  const named = (alike ? keys : Object.keys(own)).map((key) => {
    if (key === "game") return keys.includes(key) && (pin.about || `${title}, as printed`);
    if (key === "play") return `“${[own.play].flat().join("”, then “")}”`;
    return `${under(labels, key) ?? label(key)} ${under(own, key) ?? "as standard"}`;
  });
  return named.filter(Boolean).join(", ") || "the same";
}

/**
 * The request for one question.
 * @param {Pin} pin
 * @param {Record<string, string>} sweep
 */
export const alone = ({ game, about, question, rules }, sweep) => ({
  game,
  body: { ...meaning(about), question, rules, sweep },
});

/**
 * The request for one comparison, with a variant for each distinct question.
 * @param {Asked} now
 * @param {Pin[]} pins
 */
export function together(now, pins) {
  const all = [now, ...pins];
  const keys = differing(now, all);
  /** @param {Settings} part */
  const shared = (part) =>
    Object.fromEntries(Object.entries(part).filter(([key]) => !keys.includes(key)));
  const variants = all.map((each) =>
    Object.fromEntries(Object.entries(settings(each)).filter(([key]) => keys.includes(key))),
  );
  const body = {
    ...meaning(now.about),
    games: designsOf(all.map(({ about }) => about)),
    question: shared(now.question),
    rules: shared(now.rules),
    sweep: now.sweep,
    variants: [...new Map(variants.map((each) => [JSON.stringify(each), each])).values()],
  };
  return { game: now.game, body };
}
