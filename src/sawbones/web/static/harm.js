// The bar that deals harm to whoever is ticked.

import { act } from "./actions.js";
import { h, show, toast } from "./dom.js";
import { fieldset } from "./fields.js";
import { form } from "./forms.js";
import { label } from "./words.js";

export class Harm {
  element = h("section", { class: "panel harm", "aria-label": "Deal harm", hidden: true });
  targets = h("p", { class: "targets" });
  names = [];

  constructor(game, onDealt) {
    Object.assign(this, { game, onDealt, action: game.actions[0] });
  }

  /** Only the first time, so that nothing half typed is lost when the party changes. */
  draw(offers) {
    if (this.element.firstChild) return;
    // Optional numbers, such as Luck, are left to the dialogue.
    const asked = (field) => field.name !== "who" && (field.required || field.kind !== "number");
    const hinted = (field) =>
      field.required && !field.offer ? { ...field, default: "4 or 1d8+1" } : field;
    const given = fieldset(this.action.fields.filter(asked).map(hinted), offers);
    const send = h("button", { class: "primary" }, label(this.action.command));
    show(
      this.element,
      form(
        { onkeydown: submitOnEnter },
        () => this.deal(given.read()),
        this.targets,
        given.element,
        send,
      ),
    );
  }

  aimAt(names) {
    this.names = names;
    show(
      this.targets,
      names.length ? h("b", names.join(", ")) : h("span", { class: "muted" }, "Tick who is hurt"),
    );
  }

  focus() {
    this.element.querySelector("input, select").focus({ preventScroll: true });
  }

  async deal(given) {
    if (!this.names.length) return toast("Tick one or more characters first.", "problem");
    await act(this.game, this.action.command, { ...given, who: this.names });
    this.element.firstChild.reset();
    this.onDealt();
  }
}

// Browsers submit on Enter from a text box, but not from a list.
function submitOnEnter(event) {
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}
