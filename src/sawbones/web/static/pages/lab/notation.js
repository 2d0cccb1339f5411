// A line of commands as the values of its forms, and back. Only the server says what is a slip.

import { parts } from "../../components/fields.js";
import { bare } from "../../shared/records.js";

/** @import { Values } from "../../components/fields.js" */
/** @typedef {Api.Schemas["CommandForm"]} CommandForm */
/** @typedef {{ chance?: string, choose?: string, on?: string, condition?: string }} Clauses */
/** @typedef {{ form: CommandForm, values: Values, clauses: Clauses }} Move */
/** @typedef {{ repeat: string, moves: Move[] }} Passage */

const REPEAT = /^\s*(\d[\d,]*|\{[\w-]+\})\s*[x×](?!\w)/i;
const MOVE = new RegExp(
  String.raw`^(?:(?<chance>(?:[\d./]+|\{[\w-]+\})%?)\s+)?(?<name>\S+)(?<rest>.*?)` +
    String.raw`(?:\s+choose\s+(?<choose>\S+)(?:\s+on\s+(?<on>.+?))?)?(?:\s+if\s+(?<condition>.+))?$`,
  "i",
);
const WORD = /(\S*?=|)(?:"([^"]*)"|“([^”]*)”|'([^']*)')(?!\S)|(\S+)/g;
const BLANK = /\{(?!d\d)([a-z][\w-]*)\}/gi;

/** @param {string[]} lines */
export const blanksIn = (lines) => [
  ...new Set(Array.from(lines.join(" ").matchAll(BLANK), (found) => found[1].toLowerCase())),
];

/**
 * Null if the forms cannot hold all of it.
 * @param {string} text
 * @param {CommandForm[]} forms
 * @returns {Passage | null}
 */
export function parsed(text, forms) {
  const typed = text.replace(REPEAT, "").split(";");
  const moves = typed.filter((each) => each.trim()).map((each) => move(each.trim(), forms));
  if (!moves.every((each) => each !== null)) return null;
  return { repeat: REPEAT.exec(text)?.[1] ?? "", moves };
}

/**
 * @param {string} text
 * @param {CommandForm[]} forms
 * @returns {Move | null}
 */
function move(text, forms) {
  const { name = "", rest = "", ...clauses } = MOVE.exec(text)?.groups ?? {};
  const form = meant(name, forms, (each) => each.command);
  const words = Array.from(rest.matchAll(WORD), (found) => found.slice(1).join(""));
  const values = form && bound(form, words);
  return form && values ? { form, values, clauses } : null;
}

/**
 * The one that a word names, whole or cut short.
 * @template T
 * @param {string} word
 * @param {T[]} all
 * @param {(each: T) => string} nameOf
 */
function meant(word, all, nameOf) {
  const found = all.filter((each) => nameOf(each).startsWith(word.toLowerCase()));
  const whole = found.find((each) => nameOf(each).length === word.length);
  return whole ?? (found.length === 1 ? found[0] : undefined);
}

/** @param {string} word */
function pair(word) {
  const [key, ...value] = word.split("=");
  return [key, value.join("=")];
}

/**
 * @param {CommandForm} form
 * @param {string[]} words
 */
function bound(form, words) {
  /** @type {Values} */
  const values = bare();
  /** @type {(field: Api.Field, text: string) => void} */
  const give = ({ name, kind }, text) => {
    if (kind === "list") values[name] = [values[name] ?? [], text].flat();
    else if (kind !== "map" && kind !== "group") values[name] = text;
    else values[name] = { ...parts(values[name]), ...Object.fromEntries([pair(text)]) };
  };
  const keyed = form.fields.find((field) => isKeyed(form, field));
  const places = form.arguments.flatMap((name) =>
    form.fields.filter((field) => field.name === name && field !== keyed),
  );
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word.startsWith("--")) {
      const [name, value] = pair(word.slice(2));
      const field = meant(name, form.fields, (each) => each.name);
      if (!field) return null;
      give(field, value || (field.kind === "flag" ? "true" : (words.shift() ?? "")));
    } else if (keyed && isFlagOf(keyed, word)) {
      give(keyed, `${word.toLowerCase()}=true`);
    } else if (keyed && word.includes("=")) {
      const [key, value] = pair(word);
      const inner = meant(key, keyed.fields ?? [], (each) => each.name);
      if (keyed.kind === "group" && !inner) return null;
      give(keyed, `${inner?.name ?? key}=${value}`);
    } else {
      const field = places.find(({ name }) => !(name in values)) ?? places.at(-1);
      if (!field) return null;
      const earlier = field.kind !== "list" && values[field.name];
      give(field, earlier ? `${earlier} ${word}` : word);
    }
  }
  return values;
}

/**
 * Whether its values are written as bare `key=value`.
 * @param {CommandForm} form
 * @param {Api.Field} field
 */
const isKeyed = (form, { name, kind }) =>
  kind === "group" || (kind === "map" && form.arguments.includes(name));

/** @type {(group: Api.Field, word: string) => boolean} */
const isFlagOf = ({ fields = [] }, word) =>
  fields.some(({ name, kind }) => kind === "flag" && name === word.toLowerCase());

/** @param {Passage} passage */
export const written = ({ repeat, moves }) =>
  (repeat && `${repeat}x `) + moves.map(writtenMove).join("; ");

/** @param {Move} move */
function writtenMove({ form, values, clauses: { chance, choose, on, condition } }) {
  /** @param {Api.Field} field */
  const place = ({ name }) => form.arguments.indexOf(name) + 1 || form.arguments.length + 1;
  const fields = form.fields.filter(({ name }) => Object.hasOwn(values, name));
  const words = fields
    .toSorted((a, b) => place(a) - place(b))
    .flatMap((field, i) => wordsOf(form, field, values, form.arguments[i] === field.name));
  const policy = choose && `choose ${choose}${on ? ` on ${on}` : ""}`;
  // Nobody means a chance above 1, so 60 is in percent.
  const likely = Number(chance) > 1 ? `${chance}%` : chance;
  return [likely, form.command, ...words, policy, condition && `if ${condition}`]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {CommandForm} form
 * @param {Api.Field} field
 * @param {Values} values
 * @param {boolean} inPlace Whether it is an argument, with none missing before it.
 */
function wordsOf(form, field, values, inPlace) {
  const { name, kind } = field;
  /** @param {unknown} text */
  const quoted = (text) => (/\s/.test(`${text}`) ? `"${text}"` : `${text}`);
  if (kind === "flag") return `${values[name]}` === "true" ? `--${name}` : `--${name}=false`;
  const words =
    kind === "map" || kind === "group"
      ? Object.entries(parts(values[name])).map(([key, value]) =>
          isFlagOf(field, key) && `${value}` === "true" ? key : quoted(`${key}=${value}`),
        )
      : [values[name]].flat().map(quoted);
  return inPlace || isKeyed(form, field) ? words : words.map((word) => `--${name} ${word}`);
}
