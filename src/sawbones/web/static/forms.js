// Sending forms.

import { button, dialog, h, problemLine, trying } from "./dom.js";

/** A form that cannot be sent twice at once, and that shows a refusal in place. */
export function form(attributes, submit, ...children) {
  const problem = problemLine();
  let busy = false;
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

export function formDialog(title, help, fields, verb, submit) {
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", { class: "primary" }, verb),
    button("Cancel", () => box.close()),
  );
  const send = async () => (await submit(fields.read()), box.close());
  const box = dialog(
    title,
    h("p", { class: "muted" }, help),
    form({}, send, fields.element, buttons),
  );
}
