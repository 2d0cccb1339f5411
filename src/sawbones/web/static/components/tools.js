// The GM's tools: what is wanted now and then, and not in the middle of a fight.

import { address, campaign, send } from "../shared/api.js";
import { button, download, h, trying } from "../shared/dom.js";
import { showKept } from "./keeping.js";
import { showPlayers } from "./players.js";
import { showRecap } from "./recap.js";
import { revise } from "./revising.js";
import { showRules } from "./rules.js";

async function save() {
  const response = await send("GET", `${campaign}/export`, null, { patient: true });
  download(`${address.get("campaign")}.json`, await response.blob());
}

/**
 * @param {import("./actions.js").Actions} actions
 * @param {() => Api.GMView | undefined} view Gives the latest.
 */
export function tools(actions, view) {
  const { game, roster } = actions;
  function players() {
    const now = view();
    if (now) showPlayers(roster, now);
  }
  return h(
    "div",
    { class: "row tools" },
    button("Players", players),
    button("Recap", () => showRecap(roster)),
    button("Kept", () => showKept(roster)),
    actions.opener(actions.called("house-rules")),
    button("Rules", () => showRules(game)),
    game.fingerprint && button("Revise", () => trying(() => revise(game))),
    button("Export", () => trying(save)),
    button("Print", () => print()),
  );
}
