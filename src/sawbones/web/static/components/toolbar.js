// What the GM does to the whole table: longer waits, adding characters, and settings.

import { h, repeater, trying } from "../shared/dom.js";
import { roving } from "../shared/roving.js";
import { act, realDice } from "../shared/turns.js";
import { isPersonal } from "./actions.js";

const WAITS = { "Next hour": "1h", "Next day": "1d", "Until something happens": "next" };
const ELSEWHERE = ["add", "add-kept", "wait", "house-rules", "strike", "amend"];

/**
 * @param {string} text
 * @param {string} duration
 */
export const waiter = (text, duration) =>
  repeater(text, () => trying(() => act("wait", { duration, careful: true }, text)));

/**
 * @param {import("./actions.js").Actions} actions
 * @param {HTMLElement[]} views The buttons that choose between lines and cards.
 */
export function toolbar(actions, views) {
  const { game } = actions;
  const others = game.actions.filter(
    (action) => !isPersonal(action) && !ELSEWHERE.includes(action.command),
  );
  /** @type {HTMLInputElement} */
  const asks = h("input", {
    type: "checkbox",
    checked: realDice.on,
    onchange: () => (realDice.on = asks.checked),
  });
  const why = "Type in the rolls of real dice. Otherwise Sawbones rolls.";
  return roving(
    h(
      "div",
      { class: "row toolbar", role: "toolbar", "aria-label": "Table" },
      h(
        "div",
        { class: "row" },
        actions.opener(actions.called("add"), undefined, "Add character"),
        others.map((action) => actions.opener(action)),
      ),
      h(
        "div",
        { class: "row" },
        Object.entries(WAITS).map(([text, duration]) => waiter(text, duration)),
        actions.opener(actions.called("wait"), undefined, "Wait…"),
      ),
      h(
        "div",
        { class: "row settings" },
        h("label", { class: "tick muted", title: why }, asks, "Ask for each die"),
        h("span", { class: "views" }, views),
      ),
    ),
  );
}
