// Everyone at the table, as lines or as cards, each with a tick and actions.

import { campaign } from "../shared/api.js";
import { button, dialog, empty, find, h, show } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { series } from "../shared/words.js";
import { isPersonal, numbered, takesSeveral } from "./actions.js";
import { card, dangerOf } from "./card.js";
import { isPicker } from "./fields.js";
import { glance } from "./glance.js";
import { Harm } from "./harm.js";
import { Side } from "./side.js";

/**
 * @import { Kept } from "../shared/kept.js"
 * @import { Actions } from "./actions.js"
 * @import { Roster } from "./roster.js"
 */

const QUICK = 2; // Actions with a button on the card itself, unless the game says which.
const SMALL_PARTY = 6; // More than this are shown as lines, unless the GM has chosen.
const CHOICE = `${campaign} view`;

export class Party {
  /** @type {Map<number, HTMLElement>} By id, the element that holds the line or the card. */
  places = new Map();
  nobody = empty(
    "h2",
    "Nobody is here yet",
    "Add a character. Then tick them and say what hits them, or type it in the line above.",
  );
  views = { Lines: this.chooser("Lines"), Cards: this.chooser("Cards") };
  asLines = false;
  printing = false;
  /** The character whose line is open; 0 for nobody. */
  opened = 0;

  /**
   * @param {Api.Declaration} game
   * @param {Roster} roster
   * @param {Actions} actions
   * @param {() => unknown} clear Removes the foes who are out.
   */
  constructor(game, roster, actions, clear) {
    this.roster = roster;
    this.actions = actions;
    /** @type {Kept<number[]>} */
    this.memory = kept(`${game.id} ticked`);
    this.ticked = new Set(this.memory.get());
    const personal = game.actions.slice(1).filter(isPersonal);
    const marked = personal.filter((action) => action.button);
    this.quick = marked.length ? marked : personal.slice(0, QUICK);
    this.harm = new Harm(
      game,
      roster,
      (ids) => this.untick(ids),
      () => this.menu(...this.ticked),
    );
    this.friends = new Side("Party", 8);
    this.foes = new Side("Foes", 4, clear);
    this.element = h(
      "div",
      { class: "stack sides", hidden: true },
      this.nobody,
      this.friends.element,
      this.foes.element,
    );
  }

  /** @param {string} view */
  chooser(view) {
    return button(view, () => {
      localStorage.setItem(CHOICE, view);
      this.arrange();
    });
  }

  /** @param {boolean} printing Paper has room for cards, and nothing to open them with. */
  setPrinting(printing) {
    this.printing = printing;
    this.arrange();
  }

  /**
   * Call it after the roster's.
   * @param {Api.GMView} view
   */
  update({ whole, characters }) {
    for (const shown of characters) this.draw(shown, !whole);
    this.arrange();
    this.aim();
  }

  arrange() {
    const all = this.roster.all();
    const view = localStorage.getItem(CHOICE) ?? (all.length > SMALL_PARTY ? "Lines" : "Cards");
    for (const [name, each] of Object.entries(this.views))
      each.setAttribute("aria-pressed", String(name === view));
    const before = this.asLines;
    this.asLines = view === "Lines" && !this.printing;
    if (before !== this.asLines) for (const shown of all) this.draw(shown);
    this.places = new Map(all.map(({ status: { id } }) => [id, this.placeOf(id)]));
    for (const side of [this.friends, this.foes]) {
      const members = all.filter(({ status }) => status.foe === (side === this.foes));
      side.arrange(members, ({ status }) => this.placeOf(status.id), this.asLines);
    }
    this.friends.heading.hidden = !this.asLines && this.foes.element.hidden;
    this.nobody.hidden = all.length > 0;
    this.element.hidden = false;
  }

  /** @param {number} id */
  placeOf(id) {
    return this.places.get(id) ?? h("div");
  }

  /** @param {Api.Shown} shown */
  canBeHurt(shown) {
    return Object.hasOwn(shown.forms, this.harm.action.command);
  }

  /**
   * @param {Api.Shown} shown
   * @param {boolean} [news] Whether to catch the eye if the state has changed.
   */
  draw(shown, news = false) {
    const { id, summary } = shown.status;
    const place = this.placeOf(id);
    if (!this.canBeHurt(shown)) this.ticked.delete(id);
    const open = place.querySelector("details")?.open;
    const whole = () => {
      const name = this.asLines ? shown.name : this.tick(shown, shown.name);
      return card(shown, { heading: h("h2", name), controls: this.controls(shown), open });
    };
    const changed = news && place.dataset.summary !== summary;
    show(
      place,
      this.asLines && this.line(shown, changed),
      (!this.asLines || id === this.opened) && whole(),
    );
    place.dataset.summary = summary;
    this.places.set(id, place);
  }

  /**
   * @param {Api.Shown} shown
   * @param {boolean} changed
   */
  line(shown, changed) {
    const { name, out, status } = shown;
    const kinds = ["line", dangerOf(status), out && "out", changed && "changed"];
    const opener = {
      type: "button",
      "data-place": `line ${status.id}`,
      "aria-expanded": String(status.id === this.opened),
      onclick: () => this.openLine(status.id === this.opened ? 0 : status.id),
    };
    return h(
      "div",
      { class: kinds.filter(Boolean).join(" "), role: "group", "aria-label": name },
      this.tick(shown),
      h("button", opener, glance(shown)),
    );
  }

  /** @param {number} id Or 0, to close the one that is open. */
  openLine(id) {
    const affected = [this.opened, id].map((each) => this.roster.get(each));
    this.opened = id;
    for (const shown of affected) if (shown) this.draw(shown);
    find(this.placeOf(id), ".card")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Bring a character's card into view, wherever it is.
   * @param {number} id
   */
  reveal(id) {
    const shown = this.roster.get(id);
    this.foes.unfolded ||= Boolean(shown?.out && shown.status.foe);
    this.arrange();
    this.openLine(id);
  }

  /**
   * @param {Api.Shown} shown
   * @param {string} [text]
   */
  tick(shown, text) {
    const { status } = shown;
    const tick = h("input", {
      type: "checkbox",
      "aria-label": shown.name,
      "data-place": `tick ${status.id}`,
      checked: this.ticked.has(status.id),
      disabled: !this.canBeHurt(shown),
      onchange: () => {
        this.ticked[tick.checked ? "add" : "delete"](status.id);
        this.aim();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (!tick.checked) tick.click();
        this.harm.focus();
      },
    });
    // After a mouse click comes the damage. A finger or a keyboard may want to tick more first.
    /** @param {PointerEvent} event */
    const onpointerup = (event) =>
      event.pointerType === "mouse" && setTimeout(() => tick.checked && this.harm.focus());
    return h("label", { class: "tick", onpointerup }, tick, text);
  }

  /** @param {Api.Shown} shown */
  controls(shown) {
    const { id } = shown.status;
    /** @param {Api.ActionForm} action */
    const hasObject = ({ fields }) =>
      !fields.some(isPicker) || numbered(fields, shown.card.offers).length;
    const quick = this.actions.offered(shown).filter((action) => this.quick.includes(action));
    return h(
      "footer",
      { class: "row" },
      quick.filter(hasObject).map((action) => this.actions.opener(action, id)),
      button("More…", () => this.menu(id)),
    );
  }

  /** @param {number[]} ids One character, or several for what can be done to all at once. */
  menu(...ids) {
    const [id, ...more] = ids;
    /** @param {Api.ActionForm} action */
    const choose = (action) => {
      box.close();
      this.actions.open(action, id, more);
    };
    /** @param {Api.ActionForm} action */
    const item = (action) => [button(action.label, () => choose(action)), h("small", action.help)];
    /**
     * @param {string} title
     * @param {Api.ActionForm[]} actions
     */
    const list = (title, actions) =>
      actions.length > 0 && [h("h3", title), h("div", { class: "menu" }, actions.map(item))];
    const lists = h("div", { class: "stack" });
    /** @type {Api.Shown | undefined} */
    let drawn;
    const follow = () => {
      const shown = this.roster.get(id);
      if (!shown) return box.close();
      if (shown === drawn) return;
      drawn = shown;
      const offered = this.actions
        .offered(shown)
        .filter((action) => action !== this.harm.action && (!more.length || takesSeveral(action)));
      const corrections = offered.filter((action) => action.role === "correction");
      const others = offered.filter((action) => !corrections.includes(action));
      show(lists, list("In play", others), list("The GM's word", corrections));
    };
    follow();
    const box = dialog(series(ids.map((each) => this.roster.get(each)?.name ?? "")), lists);
    this.roster.followers.add(follow);
    box.addEventListener("close", () => this.roster.followers.delete(follow));
  }

  aim() {
    const targets = this.roster.all().filter(({ status }) => this.ticked.has(status.id));
    this.ticked = new Set(targets.map(({ status }) => status.id));
    this.memory.set([...this.ticked]);
    this.harm.aimAt(targets);
  }

  /** @param {number[]} ids */
  untick(ids) {
    for (const id of ids.filter((id) => this.ticked.delete(id))) {
      const tick = this.placeOf(id).querySelector("input");
      if (tick) tick.checked = false;
    }
    this.aim();
  }
}
