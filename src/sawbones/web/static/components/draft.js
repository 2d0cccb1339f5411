// Fields that follow what is true, except where the person has typed. What they type is kept.

import { find, h } from "../shared/dom.js";
import { bare, under } from "../shared/records.js";
import { boxed, control, isBlank, isPicker, loosened, parts } from "./fields.js";

/**
 * @import { Control, Offers, Value, Values } from "./fields.js"
 * @import { Kept } from "../shared/kept.js"
 */

/**
 * @typedef {{ value: Value, from: Value }} Edit
 * @typedef {Kept<Record<string, Edit | null>>} Memory
 * @typedef {(field: Api.Field, value: Value, offers: Offers) => Control} Build
 */

/**
 * @typedef {object} Truth What the fields start from.
 * @property {Values} [values]
 * @property {Record<string, Record<string, Values>>} [items] More values, by what a field picks.
 * @property {Api.Prefill["partial"]} [partial] Whether only what was changed is sent.
 * @property {Offers} [offers]
 */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {Build} */
function plainControl(field, value, offers) {
  const { element, read } = control(field, offers, { [field.name]: value });
  return { element, read: () => read() ?? /** @type {Value} */ (field.default) };
}

/** One field. */
class Slot {
  /** @type {HTMLElement} */
  element = h("div");
  /** @type {Control | null} */
  control = null;
  /** @type {Edit | null} What the person has changed. */
  edit = null;
  /** @type {Value} */
  truth;
  /** @type {Value} What the control would read if it were left alone. */
  start;
  /** @type {Offers[string] | undefined} */
  choices;

  /**
   * @param {Api.Field} field
   * @param {Api.Field | undefined} group
   * @param {Build} build
   */
  constructor(field, group, build) {
    this.field = field;
    this.group = group;
    this.build = build;
    this.path = group ? `${group.name}.${field.name}` : field.name;
  }

  /**
   * Redraws only if it must, so that nothing moves under the person's hands.
   * @param {Value} truth
   * @param {Offers} offers
   */
  follow(truth, offers) {
    const choices = under(offers, this.field.offer);
    const newChoices = !this.control || !same(choices, this.choices);
    if (!newChoices && same(truth, this.truth)) return;
    Object.assign(this, { truth, choices, start: this.build(this.field, truth, offers).read() });
    if (this.edit && !newChoices) return;
    const focused = this.element.contains(document.activeElement);
    this.control = this.build(this.field, this.edit ? this.edit.value : truth, offers);
    this.element.replaceWith((this.element = this.control.element));
    if (focused) find(this.element, "input, select, textarea")?.focus();
  }

  noteEdit() {
    const value = this.control?.read();
    this.edit = same(value, this.start) ? null : { value, from: this.edit?.from ?? this.start };
  }

  /**
   * What to send, or undefined. Unless `wanted` anyway, that is only what was changed.
   * @param {boolean} wanted
   */
  given(wanted) {
    if (!this.edit) return wanted && !isBlank(this.start) ? this.start : undefined;
    let { value, from } = this.edit;
    if (this.field.kind === "map" && !wanted)
      value = Object.fromEntries(
        Object.entries(parts(value)).filter(([key, to]) => under(parts(from), key) !== to),
      );
    const cleared = ["text", "list"].includes(this.field.kind);
    return cleared || !isBlank(value) ? value : undefined;
  }
}

export class Draft {
  /** @type {Slot[]} */
  slots = [];

  /**
   * @param {Api.Field[]} fields
   * @param {() => Truth} source Gives the latest.
   * @param {Memory} memory
   * @param {Build} [build]
   */
  constructor(fields, source, memory, build = plainControl) {
    this.source = source;
    this.memory = memory;
    const edits = memory.get() ?? {};
    /**
     * @param {Api.Field[]} fields
     * @param {Api.Field} [group]
     * @returns {HTMLElement}
     */
    const laidOut = (fields, group) =>
      h(
        "div",
        { class: "fields" },
        fields.map((field) => {
          if (field.kind === "group") return boxed(field, laidOut(field.fields ?? [], field));
          const slot = new Slot(field, group, build);
          slot.edit = under(edits, slot.path) ?? null;
          this.slots.push(slot);
          return slot.element;
        }),
      );
    this.element = laidOut(fields);
    this.element.addEventListener("input", ({ target }) => {
      this.slots
        .find((slot) => target instanceof Node && slot.element.contains(target))
        ?.noteEdit();
      memory.set(this.edits);
      this.refresh();
    });
    this.refresh();
  }

  get edits() {
    const edited = this.slots.filter((slot) => slot.edit);
    return Object.fromEntries(edited.map((slot) => [slot.path, slot.edit]));
  }

  refresh() {
    const { values = {}, items = {}, offers = {} } = this.source();
    const picked = Object.entries(items).map(([name, byNumber]) => {
      const edit = this.slots.find((slot) => slot.path === name)?.edit;
      return under(byNumber, String(edit ? edit.value : under(values, name)));
    });
    const layers = [...picked.filter((each) => each !== undefined), values];
    for (const slot of this.slots) {
      const found = layers.map((each) => (slot.group ? parts(under(each, slot.group.name)) : each));
      const truth = found.map((each) => under(each, slot.field.name)).find((each) => each != null);
      slot.follow(truth, offers);
    }
  }

  /**
   * Characters are chosen by name, so a choice is carried over to a new one.
   * @param {string} before
   * @param {string} after
   */
  rename(before, after) {
    /**
     * @param {Value} value
     * @returns {Value}
     */
    const renamed = (value) => {
      if (Array.isArray(value)) return value.map(renamed);
      if (value && typeof value === "object")
        return Object.fromEntries(Object.entries(value).map((pair) => pair.map(renamed)));
      return value === before ? after : value;
    };
    for (const { field, edit } of this.slots)
      if (edit && field.offer === "characters") edit.value = renamed(edit.value);
    this.memory.set(this.edits);
  }

  reset() {
    for (const slot of this.slots) if (slot.edit) slot.edit = slot.control = null;
    this.memory.forget();
    this.refresh();
  }

  /** The action's input. */
  read() {
    const { partial } = this.source();
    /** @type {Values} */
    const input = bare();
    for (const slot of this.slots) {
      const { field, group } = slot;
      const value = slot.given(!partial || field.required || isPicker(field));
      if (value === undefined) continue;
      if (group)
        input[group.name] = {
          ...parts(input[group.name]),
          ...loosened(group, { [field.name]: value }),
        };
      else input[field.name] = value;
    }
    return input;
  }
}
