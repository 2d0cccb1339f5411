// The GM's cards, and the bar that deals harm to those who are ticked.

import { act, openAction } from "./actions.js";
import { card } from "./card.js";
import { button, dialog, h, show, toast } from "./dom.js";
import { fieldset, form } from "./forms.js";
import { label } from "./words.js";

const OUT = ["dead", "gone"];
const QUICK = 2;

export class Party {
  everyone = new Map(); // By id: { shown, element }.
  picked = new Set();
  cards = h("div", { class: "cards" });
  harm = h("section", { class: "panel harm", "aria-label": "Deal harm" });
  targets = h("p", { class: "targets" });

  constructor(game) {
    this.game = game;
    this.personal = game.actions
      .slice(1)
      .filter((action) => action.fields.some((field) => field.name === "who"));
  }

  statuses() {
    return [...this.everyone.values()].map((each) => each.shown.status);
  }

  offers(shown) {
    const living = this.statuses().filter((status) => !OUT.includes(status.status));
    return {
      ...shown?.card.offers,
      characters: Object.fromEntries(living.map(({ name }) => [name, name])),
    };
  }

  update({ whole, characters, removed }) {
    const present = new Set(characters.map((each) => each.status.id));
    for (const id of whole ? [...this.everyone.keys()].filter((id) => !present.has(id)) : removed) {
      this.everyone.get(id)?.element.remove();
      this.everyone.delete(id);
      this.picked.delete(id);
    }
    for (const shown of characters) this.draw(shown);
    this.everyone = new Map([...this.everyone].sort(([a], [b]) => a - b));
    const elements = [...this.everyone.values()].map((each) => each.element);
    const empty = h(
      "div",
      { class: "empty" },
      h("h2", "Nobody is here yet"),
      h("p", "Add a character. Then tick them, and say what hits them."),
    );
    if (
      elements.length !== this.cards.children.length ||
      elements.some((each, i) => each !== this.cards.children[i]) ||
      !elements.length
    ) {
      show(this.cards, elements.length ? elements : empty);
    }
    this.harm.hidden = !elements.length;
    if (elements.length && !this.harm.firstChild) this.drawHarm(characters[0]);
    this.showTargets();
  }

  draw(shown) {
    const { id, name, status } = shown.status;
    const element = this.everyone.get(id)?.element ?? h("div");
    if (OUT.includes(status)) this.picked.delete(id);
    const tick = h("input", {
      type: "checkbox",
      "data-place": "tick",
      checked: this.picked.has(id),
      disabled: OUT.includes(status),
      onchange: () => (this.picked[tick.checked ? "add" : "delete"](id), this.showTargets()),
      onkeydown: (event) =>
        event.key === "Enter" &&
        (event.preventDefault(), tick.checked || tick.click(), this.focusHarm()),
    });
    // After a mouse click the next thing is the damage. A finger or a keyboard may want to pick more.
    const onpointerup = (event) =>
      event.pointerType === "mouse" && setTimeout(() => tick.checked && this.focusHarm());
    const heading = h("h2", h("label", { class: "tick", onpointerup }, tick, name));
    const opener = (action, before) =>
      button(
        label(action.command),
        () => (before?.(), openAction(this.game, action, this.offers(shown), { who: name })),
      );
    const more = () => {
      const list = (title, actions) => [
        h("h3", title),
        h(
          "div",
          { class: "menu" },
          actions.map((action) => [opener(action, () => box.close()), h("small", action.help)]),
        ),
      ];
      const corrections = this.personal.filter(
        (action) =>
          action.role === "correction" &&
          action.command !== (shown.status.hidden ? "hide" : "reveal"),
      );
      const box = dialog(
        name,
        !OUT.includes(status) &&
          list(
            "In play",
            this.personal.filter((action) => action.role !== "correction"),
          ),
        list("The GM's word", corrections),
      );
    };
    const applies = (action) => {
      const numbered = action.fields.filter((field) => field.kind === "number" && field.offer);
      return (
        !numbered.length ||
        numbered.some((field) => Object.keys(shown.card.offers[field.offer] ?? {}).length)
      );
    };
    const quick = OUT.includes(status) ? [] : this.personal.slice(0, QUICK).filter(applies);
    const controls = h(
      "footer",
      { class: "row" },
      quick.map((action) => opener(action)),
      button("More…", more),
    );
    show(element, card(shown, { heading, controls, open: element.querySelector(".sheet")?.open }));
    this.everyone.set(id, { shown, element });
  }

  drawHarm(anyone) {
    const [action] = this.game.actions;
    // Optional numbers, such as Luck, are left to the dialogue.
    const fields = action.fields.filter(
      (field) => field.name !== "who" && (field.required || field.kind !== "number"),
    );
    const given = fieldset(
      fields.map((field) =>
        field.required && !field.offer ? { ...field, default: "4 or 1d8+1" } : field,
      ),
      this.offers(anyone),
    );
    const deal = async () => {
      if (!this.picked.size) return toast("Tick one or more characters first.", "problem");
      await act(this.game, action.command, { ...given.read(), who: this.pickedNames() });
      this.harm.firstChild.reset();
      this.picked.clear();
      for (const tick of this.cards.querySelectorAll("h2 input")) tick.checked = false;
      this.showTargets();
    };
    const onkeydown = (event) =>
      event.key === "Enter" &&
      event.target.matches("select") &&
      (event.preventDefault(), event.currentTarget.requestSubmit());
    show(
      this.harm,
      form(
        { onkeydown },
        deal,
        this.targets,
        given.element,
        h("button", { class: "primary" }, label(action.command)),
      ),
    );
  }

  pickedNames() {
    return this.statuses()
      .filter(({ id }) => this.picked.has(id))
      .map(({ name }) => name);
  }

  showTargets() {
    show(
      this.targets,
      this.picked.size
        ? h("b", this.pickedNames().join(", "))
        : h("span", { class: "muted" }, "Tick who is hurt"),
    );
  }

  focusHarm() {
    this.harm.querySelector("input, select").focus({ preventScroll: true });
  }
}
