// Wording that the pages share.

/** @param {string} name */
export const label = (name) => sentence(name.replaceAll("-", " "));

/** @param {Api.Field} field */
export const labelOf = (field) => field.label ?? label(field.name);

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words */
export const series = (words) => new Intl.ListFormat("en-GB").format(words);
