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
 * The rules, as the GM sees them: those that come from a file can be revised.
 * @param {Api.Declaration} game
 */
export function showOwnRules(game) {
  function begin() {
    box.close();
    trying(() => revise(game));
  }
  const text = game.brings ? "Revise them, or bring a table…" : "Revise them…";
  const box = showRules(game, game.fingerprint && h("p", button(text, begin)));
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
    game.switches.length > 0 && actions.opener(actions.called("house-rules")),
    button("Rules", () => showOwnRules(game)),
    button("Export", () => trying(save)),
    button("Print", () => print()),
  );
}
