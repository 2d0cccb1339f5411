// The bar that deals harm to whoever is ticked.

import { button, find, h, show, toast } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { moveOn } from "../shared/outbox.js";
import { act } from "../shared/turns.js";
import { takesSeveral } from "./actions.js";
import { Draft } from "./draft.js";
import { form } from "./forms.js";

/** @import { Roster } from "./roster.js" */

/** @param {Api.Field} field */
const isOnTheBar = (field) => field.name !== "who" && !field.asked;

export class Harm {
  targets = h("p", { class: "targets" });
  /** @type {Api.Shown[]} */
  aimedAt = [];

  /**
   * @param {Api.Declaration} game
   * @param {Roster} roster
   * @param {(ids: number[]) => void} onDealt Is given those who were hurt.
   * @param {() => void} onMore Offers what else can be done to those who are ticked.
   */
  constructor(game, roster, onDealt, onMore) {
    this.onDealt = onDealt;
    this.action = game.actions[0];
    const source = () => ({ offers: roster.offers(roster.all()[0]) });
    const fields = this.action.fields.filter(isOnTheBar);
    this.draft = new Draft(fields, source, kept(`draft ${game.id} harm`));
    const send = h("button", { class: "primary" }, this.action.label);
    const more = button("More…", onMore, { class: "for-ticked" });
    this.element = h(
      "section",
      { class: "panel harm", "aria-label": "Deal harm", hidden: true },
      form(
        { onkeydown: submitOnEnter },
        () => this.deal(),
        this.targets,
        this.draft.element,
        send,
        more,
      ),
    );
    roster.followers.add(() => {
      this.element.hidden = !roster.everyone.size;
      this.draft.refresh();
    });
  }

  /** @param {Api.Shown[]} characters */
  aimAt(characters) {
    if (this.aimedAt.length && !characters.length) moveOn("harm");
    this.aimedAt = characters;
    const names = characters.map(({ name }) => name).join(", ");
    show(
      this.targets,
      names ? h("b", { title: names }, names) : h("span", { class: "muted" }, "Tick who is hurt"),
    );
  }

  focus() {
    find(this.element, "input, select")?.focus({ preventScroll: true });
  }

  async deal() {
    const { aimedAt, draft } = this;
    if (!aimedAt.length) return toast("Tick one or more characters first.", "problem");
    const given = draft.read();
    // An action that takes one character is done to each in turn.
    const several = takesSeveral(this.action);
    for (const hurt of several ? [aimedAt] : aimedAt.map((each) => [each])) {
      const [ids, names] = [hurt.map(({ status }) => status.id), hurt.map(({ name }) => name)];
      const body = { ...given, who: several ? names : names[0] };
      await act(this.action.command, body, "harm", [ids, given]);
      this.onDealt(ids);
    }
    // The next blow may have been typed while this one was on its way.
    if (JSON.stringify(draft.read()) === JSON.stringify(given)) draft.reset();
  }
}

/**
 * Browsers submit on Enter from a text box, but not from a list.
 * @param {KeyboardEvent} event
 */
function submitOnEnter(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  event.target.form?.requestSubmit();
}
