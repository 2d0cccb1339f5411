// Actions' forms. Each follows its character by id, and is opened again after a reload.

import { button, h, retitle, trying } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { leave, moveOn } from "../shared/outbox.js";
import { under } from "../shared/records.js";
import { Refusal } from "../shared/refusal.js";
import { act } from "../shared/turns.js";
import { series } from "../shared/words.js";
import { Draft } from "./draft.js";
import { isBlank, isPicker } from "./fields.js";
import { formDialog } from "./forms.js";
import { houseRule } from "./rules.js";

/**
 * @import { Kept } from "../shared/kept.js"
 * @import { Build, Memory, Truth } from "./draft.js"
 * @import { Offers, Values } from "./fields.js"
 * @import { Follower, Roster } from "./roster.js"
 */

/** @param {Api.ActionForm} action */
export const isPersonal = (action) => action.fields.some((field) => field.name === "who");

/** @param {Api.ActionForm} action */
export const takesSeveral = (action) =>
  action.fields.some(({ name, kind }) => name === "who" && kind === "list");

/**
 * Every wound, scar or effect that some fields could name, as [field, number].
 * @param {Api.Field[]} fields
 * @param {Offers} offers
 */
export const numbered = (fields, offers) =>
  fields
    .filter(isPicker)
    .flatMap((field) =>
      Object.keys(under(offers, field.offer) ?? {}).map((id) => [field.name, id]),
    );

/**
 * The only wound, scar or effect that a form could be about is picked already.
 * @param {Api.Field[]} fields
 * @param {Offers} offers
 * @param {Truth} [prefill]
 * @returns {Values}
 */
function onlyChoice(fields, offers, { items = {}, partial } = {}) {
  const onlyWhich = fields.every((field) => field.offer && !field.required);
  const options = numbered(fields, offers).filter(
    ([name, id]) => onlyWhich || under(items, name)?.[id],
  );
  if (options.length !== 1) return {};
  // A form that can also make a new one must not write over one that is complete.
  const item = under(items, options[0][0])?.[options[0][1]] ?? {};
  const complete = partial && fields.some(({ name, required }) => required && under(item, name));
  return complete ? {} : Object.fromEntries(options);
}

/**
 * The name comes first and further names last. Dice are typed on the sheet itself.
 * @param {Api.Field[]} fields
 * @returns {Api.Field[]}
 */
function forAdding(fields) {
  /** @param {Api.Field} field */
  const place = ({ name, kind }) =>
    name === "name" ? 0 : kind === "list" ? 3 : kind === "group" ? 2 : 1;
  /** @param {Api.Field} field */
  const withDice = (field) => ({ ...field, rollable: field.kind === "number" });
  return fields
    .filter(({ name }) => name !== "roll")
    .sort((a, b) => place(a) - place(b))
    .map((field) =>
      field.kind === "group"
        ? {
            ...field,
            fields: field.fields?.map(withDice).sort((a, b) => +b.rollable - +a.rollable),
            help: "Dice, such as 2d6, are rolled for each character.",
          }
        : field,
    );
}

export class Actions {
  /**
   * The house rules in force.
   * @type {Api.GMView["rules"]}
   */
  rules = {};

  /**
   * @param {Api.Declaration} game
   * @param {Roster} roster
   * @param {(...order: Parameters<typeof act>) => Promise<unknown>} [carryOut]
   */
  constructor(game, roster, carryOut = act) {
    this.carryOut = carryOut;
    this.game = game;
    this.roster = roster;
    /** @type {Kept<{ command: string, id?: number, others?: number[] }>} */
    this.opened = kept(`${game.id} open form`);
    this.interrupted = this.opened.get();
  }

  /** @param {string} command */
  called(command) {
    return this.game.actions.find((action) => action.command === command);
  }

  /**
   * Those that can be done to a character just now.
   * @param {Api.Shown} shown
   */
  offered(shown) {
    return this.game.actions.filter((action) => under(shown.forms, action.command));
  }

  /**
   * @param {Api.ActionForm | undefined} action
   * @param {number} [id]
   * @param {string} [text]
   */
  opener(action, id, text) {
    if (!action) return null;
    const { command, fields, phase } = action;
    const who = () => this.roster.get(id)?.name;
    // A button with nothing to fill in needs no form. Undo is there for a slip.
    const press = () =>
      action.button && fields.length === 1
        ? trying(() => act(command, { who: who() }, `${command} ${id}`))
        : this.open(action, id);
    return button(text ?? action.label, press, { "data-phase": phase || null });
  }

  /** Bring back the form that was open when the page was left. */
  resume() {
    const { command = "", id, others } = this.interrupted ?? {};
    const action = this.called(command);
    if (!action || (id && !this.roster.get(id))) return;
    this.interrupted = null;
    this.open(action, id, others);
  }

  /**
   * @param {Api.ActionForm} action
   * @param {number} [id] The character's, if the action is done to one.
   * @param {number[]} [others] Any more to whom it is done.
   */
  open(action, id, others = []) {
    const { game, roster, opened, carryOut } = this;
    const { command } = action;
    const control = `${game.id} ${command} ${[id, ...others]}`;
    /** @type {Memory} */
    const memory = kept(`draft ${control}`);
    const { draft, input } =
      command === "house-rules"
        ? this.rulesForm(memory)
        : this.actionForm(action, id, others, memory);
    function afresh() {
      draft.reset();
      moveOn(control);
      earlier.remove();
    }
    const earlier = h(
      "p",
      { class: "muted", hidden: isBlank(draft.edits) },
      "What you typed before is still here. ",
      button("Start afresh", afresh, { class: "link" }),
    );
    const overtaken = h("p", { class: "remark" }, "This cannot be done just now.");
    const element = h("div", { class: "stack" }, overtaken, draft.element, earlier);
    /** @param {Values} given */
    async function send(given) {
      await carryOut(command, input(given), control, draft.edits);
      memory.forget();
    }
    const verb = command === "house-rules" ? "Change" : action.label;
    const box = formDialog("", action.help, { element, read: () => draft.read() }, verb, send);

    /** @type {Follower} */
    function follow(renames) {
      const shown = roster.get(id);
      for (const names of renames) draft.rename(...names);
      draft.refresh();
      overtaken.hidden = !id || Boolean(under(shown?.forms, command));
      if (shown || !id)
        retitle(box, action.label, shown && `: ${series([shown.name, ...roster.names(others)])}`);
    }
    follow([]);
    roster.followers.add(follow);
    opened.set({ command, id, others });
    box.addEventListener("close", () => {
      roster.followers.delete(follow);
      if (!document.querySelector("dialog form")) opened.forget();
      if (box.returnValue) memory.forget();
      if (box.returnValue || isBlank(draft.edits)) leave(control);
    });
  }

  /**
   * @param {Api.ActionForm} action
   * @param {number | undefined} id
   * @param {number[]} others
   * @param {Memory} memory
   */
  actionForm({ command, fields: all }, id, others, memory) {
    const { roster } = this;
    const fixed = all.some(({ name }) => name === "careful") ? { careful: true } : {};
    const asked = all.filter(({ name }) => name !== "who" && !Object.hasOwn(fixed, name));
    const fields = command === "add" ? forAdding(asked) : asked;
    fields.sort((a, b) => +isPicker(b) - +isPicker(a)); // What is picked fills in the rest.
    const first = /** @type {Truth | undefined} */ (under(roster.get(id)?.forms, command));
    const chosen = onlyChoice(fields, roster.offers(roster.get(id)), first);
    const helper = roster.helperFor(id);
    /** @type {Api.Shown | undefined} */
    let shown;
    /** @type {Truth | undefined} */
    let prefill;
    function source() {
      // The last that was known stands in for a character, or an action, that has gone.
      shown = roster.get(id) ?? shown;
      prefill = /** @type {Truth | undefined} */ (under(shown?.forms, command)) ?? prefill;
      const name = roster.get(helper)?.name ?? "";
      const helpers = Object.fromEntries(fields.filter((f) => f.other).map((f) => [f.name, name]));
      const values = { ...chosen, ...helpers, ...prefill?.values };
      return { ...prefill, values, offers: roster.offers(shown) };
    }
    /** @param {Values} given */
    function input(given) {
      if (id && !roster.get(id)) throw new Refusal(404, `${shown?.name} is not at the table.`);
      const who = others.length ? [shown?.name, ...roster.names(others)] : shown?.name;
      return { ...given, ...fixed, ...(id && { who }) };
    }
    return { draft: new Draft(fields, source, memory), input };
  }

  /** @param {Memory} memory */
  rulesForm(memory) {
    const source = () => ({ values: this.rules, partial: true });
    /** @type {Build} */
    const build = (field, value) => houseRule(this.game, field, value);
    const draft = new Draft(this.game.switches, source, memory, build);
    return { draft, input: (/** @type {Values} */ rules) => ({ rules }) };
  }
}
