// The GM's cards, each with its tick and its actions.

import { numbered, openAction } from "./actions.js";
import { card, isOut } from "./card.js";
import { button, dialog, empty, h, show } from "./dom.js";
import { Harm } from "./harm.js";
import { label } from "./words.js";

const QUICK = 2; // Actions with a button on the card itself.

export const isPersonal = (action) => action.fields.some((field) => field.name === "who");

export class Party {
  everyone = new Map(); // By id: { shown, element }.
  ticked = new Set();
  cards = h("div", { class: "cards" });

  constructor(game) {
    this.game = game;
    this.actions = game.actions.slice(1).filter(isPersonal);
    this.harm = new Harm(game, () => this.untick());
  }

  statuses() {
    return [...this.everyone.values()].map((each) => each.shown.status);
  }

  offers(shown) {
    const living = this.statuses().filter((status) => !isOut(status));
    return {
      ...shown?.card.offers,
      characters: Object.fromEntries(living.map(({ name }) => [name, name])),
    };
  }

  update({ whole, characters, removed }) {
    const present = new Set(characters.map((each) => each.status.id));
    const gone = whole ? [...this.everyone.keys()].filter((id) => !present.has(id)) : removed;
    for (const id of gone) {
      this.everyone.delete(id);
      this.ticked.delete(id);
    }
    const known = this.everyone.size;
    for (const shown of characters) this.draw(shown);
    if (whole || gone.length || this.everyone.size !== known) this.arrange();
    if (characters.length) this.harm.draw(this.offers(characters[0]));
    this.aim();
  }

  arrange() {
    this.everyone = new Map([...this.everyone].sort(([a], [b]) => a - b));
    const elements = [...this.everyone.values()].map((each) => each.element);
    const advice = "Add a character. Then tick them, and say what hits them.";
    show(this.cards, elements.length ? elements : empty("h2", "Nobody is here yet", advice));
    this.harm.element.hidden = !elements.length;
  }

  draw(shown) {
    const { id } = shown.status;
    const element = this.everyone.get(id)?.element ?? h("div");
    if (isOut(shown.status)) this.ticked.delete(id);
    const open = element.querySelector(".sheet")?.open;
    show(
      element,
      card(shown, { heading: this.heading(shown.status), controls: this.controls(shown), open }),
    );
    this.everyone.set(id, { shown, element });
  }

  heading(status) {
    const tick = h("input", {
      type: "checkbox",
      "data-place": `tick ${status.id}`,
      checked: this.ticked.has(status.id),
      disabled: isOut(status),
      onchange: () => {
        this.ticked[tick.checked ? "add" : "delete"](status.id);
        this.aim();
      },
      onkeydown: (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (!tick.checked) tick.click();
        this.harm.focus();
      },
    });
    // After a mouse click comes the damage. A finger or a keyboard may want to tick more first.
    const onpointerup = (event) =>
      event.pointerType === "mouse" && setTimeout(() => tick.checked && this.harm.focus());
    return h("h2", h("label", { class: "tick", onpointerup }, tick, status.name));
  }

  controls(shown) {
    const applies = ({ fields }) =>
      !fields.some((field) => field.kind === "number" && field.offer) ||
      numbered(fields, shown.card.offers).length;
    const quick = isOut(shown.status) ? [] : this.actions.slice(0, QUICK).filter(applies);
    const opener = (action) => button(label(action.command), () => this.open(action, shown));
    return h(
      "footer",
      { class: "row" },
      quick.map(opener),
      button("More…", () => this.menu(shown)),
    );
  }

  menu(shown) {
    const choose = (action) => {
      box.close();
      this.open(action, shown);
    };
    const item = (action) => [
      button(label(action.command), () => choose(action)),
      h("small", action.help),
    ];
    const list = (title, actions) => [
      h("h3", title),
      h("div", { class: "menu" }, actions.map(item)),
    ];
    const actions = this.actions.filter(
      ({ command }) => command !== (shown.status.hidden ? "hide" : "reveal"),
    );
    const corrects = (action) => action.role === "correction";
    const box = dialog(
      shown.status.name,
      !isOut(shown.status) &&
        list(
          "In play",
          actions.filter((action) => !corrects(action)),
        ),
      list("The GM's word", actions.filter(corrects)),
    );
  }

  open(action, shown) {
    openAction(this.game, action, this.offers(shown), { who: shown.status.name });
  }

  aim() {
    this.harm.aimAt(
      this.statuses()
        .filter(({ id }) => this.ticked.has(id))
        .map(({ name }) => name),
    );
  }

  untick() {
    this.ticked.clear();
    for (const tick of this.cards.querySelectorAll("h2 input")) tick.checked = false;
    this.aim();
  }
}
