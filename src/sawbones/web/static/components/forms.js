// Sending forms.

import { button, dialog, h, problemLine, trying } from "../shared/dom.js";

/** @import { Attributes, Child } from "../shared/dom.js" */

/**
 * A form that cannot be sent twice at once, and that shows a refusal in place.
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const problem = problemLine();
  let busy = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await trying(submit, problem).finally(() => (busy = false));
  }
  const element = h("form", { ...attributes, onsubmit }, children);
  (element.querySelector(".buttons") ?? element).append(problem);
  return element;
}

/** The fields of a form that only asks whether to go ahead. */
export const NOTHING = { element: null, read() {} };

/**
 * Returns the dialog. Its `returnValue` is "sent" or "cancelled", or empty if it was only closed.
 * @template T
 * @param {string} title
 * @param {string} help
 * @param {{ element: Child, read(): T }} fields
 * @param {string} verb
 * @param {(given: T) => unknown} submit
 */
export function formDialog(title, help, fields, verb, submit) {
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", { class: "primary" }, verb),
    button("Cancel", () => box.close("cancelled")),
  );
  async function send() {
    await submit(fields.read());
    box.close("sent");
  }
  const box = dialog(
    title,
    h("p", { class: "muted" }, help),
    form({}, send, fields.element, buttons),
  );
  return box;
}
