// Amending an entry: its action's own form, filled in as it was sent. Only the changes go back.

import { h } from "../shared/dom.js";
import { bare, under } from "../shared/records.js";
import { Refusal } from "../shared/refusal.js";
import { act } from "../shared/turns.js";
import { fieldset, isBlank, parts } from "./fields.js";
import { formDialog } from "./forms.js";

/**
 * @import { Offers, Value, Values } from "./fields.js"
 * @import { Roster } from "./roster.js"
 */

const DICE = "dice";
const WITHOUT_FORM = ["strike", "amend", "add-kept"];

/**
 * The action whose form an entry would be amended in, if it has anything to fill in.
 * @param {Api.Declaration} game
 * @param {Api.Entry} entry
 * @returns {Api.ActionForm | undefined}
 */
export const amendable = (game, { command, lines }) =>
  game.actions.find(
    (action) =>
      action.command === command &&
      !WITHOUT_FORM.includes(command) &&
      (action.fields.length > 0 || lines.some((line) => line.rolls.length)),
  );

/**
 * @param {Api.Declaration} game
 * @param {Roster} roster
 * @param {Api.Entry} entry
 */
export function amend(game, roster, entry) {
  const { number, lines } = entry;
  const rolls = lines.flatMap((line) => line.rolls);
  const action = amendable(game, entry);
  const fields = [...(action?.fields ?? [])];
  const input = inFull(roster, entry, fields);
  if (rolls.length && !fields.some(({ name }) => name === DICE)) {
    const place = fields.findLastIndex((field) => field.required) + 1;
    fields.splice(place, 0, { name: DICE, kind: "text", help: diceHelp(rolls) });
    input[DICE] = rolls.map((roll) => roll.total).join(", ");
  }
  const form = fieldset(fields, offers(roster, { ...entry, input }, fields), input);
  const before = form.read();
  /** @param {Values} after */
  async function send(after) {
    const values = changes(fields, before, after);
    if (!Object.keys(values).length)
      throw new Refusal(400, "Nothing is different yet. Change something, or cancel.");
    await act("amend", { entry: number, values }, `amend ${number}`, values);
  }
  const gist = lines.find((line) => !line.rolls.length)?.text;
  const element = h(
    "div",
    { class: "stack" },
    gist && h("p", { class: "told" }, gist),
    form.element,
  );
  const title = `Amend entry ${number}: ${action?.label}`;
  const help = "Say what it should have been. You will see what would change before you agree.";
  formDialog(title, help, { element, read: form.read }, "Preview", send);
}

/**
 * The entry's input, with those whom `r3` or `party` meant named in full where its lines show it.
 * @param {Roster} roster
 * @param {Api.Entry} entry
 * @param {Api.Field[]} fields
 * @returns {Values}
 */
function inFull(roster, { input, lines }, fields) {
  const given = Object.assign(bare(), /** @type {Values} */ (input));
  const [who, ...helpers] = fields.filter(
    ({ name, offer }) => offer === "characters" && !isBlank(given[name]),
  );
  const ids = new Set(lines.map((line) => line.character).filter(Boolean));
  const names = [...ids].map((id) => roster.get(id)?.name);
  if (who?.name !== "who" || helpers.length || !names.length || !names.every(Boolean)) return given;
  if (who.kind === "list") return { ...given, who: names };
  return names.length === 1 ? { ...given, who: names[0] } : given;
}

/** @param {Api.Line["rolls"]} rolls */
function diceHelp(rolls) {
  const first = rolls.slice(0, 8).map((roll) => roll.dice);
  const more = rolls.length > first.length ? ` and ${rolls.length - first.length} more` : "";
  return `Its rolls in order: ${first.join(", ")}${more}. A blank is rolled again.`;
}

/**
 * What the form may offer: the dead too, and whatever the entry named, though it has since gone.
 * @param {Roster} roster
 * @param {Api.Entry} entry
 * @param {Api.Field[]} fields
 * @returns {Offers}
 */
function offers(roster, { input, lines }, fields) {
  const about = roster.get(lines.find((line) => line.character)?.character);
  const characters = Object.fromEntries(roster.all().map(({ name }) => [name, name]));
  /** @type {Offers} */
  const found = Object.assign(bare(), about?.card.offers, { characters });
  for (const { name, kind, offer, item } of fields) {
    const value = /** @type {Value} */ (under(input, name));
    if (!offer || value == null || value === "") continue;
    const keys = Object.keys(parts(value));
    const pairs = item === "number" ? keys : Object.entries(parts(value)).flat();
    const choices = Object.assign(bare(), found[offer]);
    for (const each of kind === "map" ? pairs : [value].flat()) choices[`${each}`] ??= `${each}`;
    found[offer] = choices;
  }
  return found;
}

/**
 * As `amend` takes them: text for each field that differs, and a blank for one that was emptied.
 * @param {Api.Field[]} fields
 * @param {Values} before
 * @param {Values} after
 * @returns {Record<string, string>}
 */
function changes(fields, before, after) {
  /** @param {Api.Field} field */
  const isKeyed = ({ kind }) => kind === "group" || kind === "map";
  /** @param {Value} value */
  const text = (value) => [value ?? ""].flat().join(",");
  const taken = [DICE, ...fields.map(({ name }) => name)];
  /** @param {Api.Field} field */
  function differences(field) {
    const { name } = field;
    const [old, given] = [under(before, name), under(after, name)];
    if (!isKeyed(field)) return text(old) === text(given) ? [] : [[name, text(given)]];
    const [was, now] = [parts(old), parts(given)];
    // A bare key goes to the action's first group, and reads better in the log.
    /** @param {string} key */
    const path = (key) =>
      field === fields.find(isKeyed) && !taken.includes(key.toLowerCase()) ? key : `${name}.${key}`;
    return Object.keys({ ...was, ...now })
      .filter((key) => text(under(was, key)) !== text(under(now, key)))
      .map((key) => [path(key), text(under(now, key))]);
  }
  return Object.fromEntries(fields.flatMap(differences));
}
