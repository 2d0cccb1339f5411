// The Lab's address, which holds the whole question, so that a link gives the same figures again.

import { address } from "../../shared/api.js";

/** @import { Pin, Settings } from "./pins.js" */
/** @typedef {Partial<Api.Schemas["OwnGame"]>} Design Rules of one's own, or a campaign's. */
/** @typedef {Partial<Pin> & { sweep?: Settings, pins?: Pin[] }} Place */

const given = address.get("seed") ?? "";

/** With one seed for every request, a simulation's download has the figures on the screen. */
export const seed = /^\d{1,15}$/.test(given) ? Number(given) : Math.floor(Math.random() * 1e6);

/**
 * One part of the address, if it is the same kind of thing as `otherwise`.
 * @template {Settings | Pin[]} T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function saved(name, otherwise, from = address) {
  try {
    const value = JSON.parse(from.get(name) ?? "");
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * By name. They are in the fragment, since a table can be longer than a server takes in an address.
 * @type {Map<string, Design>}
 */
const designs = new Map(
  Object.entries(saved("designs", {}, new URLSearchParams(location.hash.slice(1)))),
);

export const designNames = () => [...designs.keys()];

/** @param {string} name */
export const designCalled = (name) => designs.get(name);

/** @param {(string | undefined)[]} names */
export const designsOf = (names) =>
  Object.fromEntries([...designs].filter(([name]) => names.includes(name)));

/**
 * Returns what it is called, which is numbered if another has that name.
 * @param {string} name
 * @param {Design} design
 */
export function keepDesign(name, design) {
  for (let number = 1; ; number++) {
    const called = number > 1 ? `${name} (${number})` : name;
    if (!designs.has(called)) designs.set(called, design);
    if (JSON.stringify(designs.get(called)) === JSON.stringify(design)) return called;
  }
}

/**
 * @param {Place} place
 * @param {{ fractions?: boolean, chart?: string }} [layout]
 */
export function link({ game, about, ...parts }, layout = {}) {
  const query = new URLSearchParams({ ...(game && { game }), ...(about && { about }) });
  for (const [name, part] of Object.entries(parts)) {
    if (name === "question" || Object.keys(part).length) query.set(name, JSON.stringify(part));
  }
  for (const [name, value] of Object.entries(layout)) if (value) query.set(name, `${value}`);
  query.set("seed", String(seed));
  const used = designsOf([about, ...(parts.pins ?? []).map((pin) => pin.about)]);
  const fragment = new URLSearchParams({ designs: JSON.stringify(used) });
  return `/lab?${query}${Object.keys(used).length ? `#${fragment}` : ""}`;
}
