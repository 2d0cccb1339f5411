// Sending actions.

import { api, campaign } from "./api.js";
import { toast } from "./dom.js";
import { fieldset } from "./fields.js";
import { formDialog } from "./forms.js";
import { label } from "./words.js";

export const realDice = {
  get on() {
    return localStorage.getItem("real-dice") !== "false";
  },
  set on(value) {
    localStorage.setItem("real-dice", value);
  },
};

export async function act(game, command, body) {
  const path = `${campaign}/${game.id}/${command}?ask=true&real-dice=${realDice.on}`;
  return follow(await api("POST", path, body, { once: true }));
}

/** Say what happened. A dialogue, if there is one, arrives with the live view. */
export function follow(turn) {
  if (turn.done && turn.lines.length) {
    const told = turn.lines.filter((line) => !line.rolls.length).map((line) => line.text);
    toast(told.length > 4 ? `${told[0]} … ${told.slice(-2).join(" ")}` : told.join(" "));
  }
  return turn;
}

/** An action's form. `fixed` holds the fields that are already known, such as who. */
export function openAction(game, action, offers, fixed = {}) {
  if (action.command === "wait") fixed = { ...fixed, careful: true };
  const fields = action.fields.filter((field) => !(field.name in fixed));
  const controls = fieldset(fields, offers, likely(fields, offers, fixed.who));
  const send = (given) => act(game, action.command, { ...given, ...fixed });
  const verb = label(action.command);
  formDialog(fixed.who ? `${verb}: ${fixed.who}` : verb, action.help, controls, verb, send);
}

/** Every wound, scar or effect that some fields could name, as [field, number]. */
export const numbered = (fields, offers) =>
  fields
    .filter((field) => field.kind === "number")
    .flatMap((field) => Object.keys(offers[field.offer] ?? {}).map((id) => [field.name, id]));

/** A healer is someone else; and if all that is asked is which wound, the only one is chosen. */
function likely(fields, offers, who) {
  const options = numbered(fields, offers);
  const onlyWhich = fields.every((field) => field.offer && !field.required);
  const by = Object.keys(offers.characters ?? {}).find((name) => name !== who);
  return { by, ...Object.fromEntries(onlyWhich && options.length === 1 ? options : []) };
}
