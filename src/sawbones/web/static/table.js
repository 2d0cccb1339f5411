// The GM's screen.

import { act, openAction, realDice } from "./actions.js";
import { address, api, campaign, send, watch } from "./api.js";
import { dangerOf } from "./card.js";
import { reopen, showDialogues } from "./dialogue.js";
import { button, download, h, show, toast, trying } from "./dom.js";
import { formDialog } from "./forms.js";
import { page } from "./frame.js";
import { isPersonal, Party } from "./party.js";
import { showPlayers } from "./players.js";
import { houseRules, showRules } from "./rules.js";
import { story } from "./story.js";
import { clockFace, label } from "./words.js";

const WAITS = {
  "Next round": "1r",
  "Next hour": "1h",
  "Next day": "1d",
  "Until something happens": "next",
};
const MOST_ALARMS = 5;
const KEPT_ENTRIES = 200;

const name = address.get("campaign");
const clock = h("p", { class: "clock" });
const alarms = h("div", { class: "alarms", role: "alert" });
const notices = h("div", { class: "stack" });
const log = h("div", { class: "log", tabindex: 0, role: "group", "aria-label": "Story so far" });
const undo = button("Undo", () => reverse("undo"), {
  "aria-keyshortcuts": "Control+Z",
  title: "Ctrl+Z",
});
const redo = button("Redo", () => reverse("redo"), {
  "aria-keyshortcuts": "Control+Shift+Z",
  title: "Ctrl+Shift+Z",
});
let game, party, view;
let entries = [];
let reversing = Promise.resolve();

export async function open() {
  game = await api("GET", `${campaign}/game`);
  party = new Party(game);
  const pinned = h("div", { class: "stack pinned" }, notices, alarms, party.harm.element);
  page(
    name,
    h(
      "main",
      { class: "table" },
      h("div", { class: "heading" }, h("h1", name, h("small", game.title)), tools()),
      time(),
      h("section", { class: "stack", "aria-label": "Party" }, pinned, toolbar(), party.cards),
      h("aside", { class: "panel" }, h("h2", "Story"), log),
    ),
  );
  addEventListener("keydown", shortcuts);
  addEventListener("beforeprint", () => {
    for (const sheet of document.querySelectorAll(".sheet")) sheet.open = true;
  });
  watch(update, (error) =>
    show(notices, h("p", { class: "remark" }, `Not live. ${error.message}`)),
  );
}

const actionCalled = (command) => game.actions.find((action) => action.command === command);

function opener(action, text = label(action.command)) {
  return button(text, () => openAction(game, action, party.offers()), {
    "data-phase": action.phase || null,
  });
}

function tools() {
  const save = async () =>
    download(`${name}.json`, await (await send("GET", `${campaign}/export`)).blob());
  return h(
    "div",
    { class: "row tools" },
    button("Players", () => showPlayers(party, view.players)),
    button("House rules", changeRules),
    button("Rules", () => showRules(game)),
    button("Export", () => trying(save)),
    button("Print", () => print()),
  );
}

function time() {
  const wait = ([text, duration]) =>
    button(text, () => trying(() => act(game, "wait", { duration, careful: true })));
  return h(
    "section",
    { class: "panel time", "aria-label": "Clock" },
    clock,
    h(
      "div",
      { class: "row" },
      Object.entries(WAITS).map(wait),
      opener(actionCalled("wait"), "Wait…"),
    ),
    h("div", { class: "row" }, undo, redo),
  );
}

function toolbar() {
  const placed = ["add", "wait", "house-rules"];
  const others = game.actions.filter(
    (action) => !isPersonal(action) && !placed.includes(action.command),
  );
  const asks = h("input", {
    type: "checkbox",
    checked: realDice.on,
    onchange: () => (realDice.on = asks.checked),
  });
  return h(
    "div",
    { class: "row toolbar" },
    opener(actionCalled("add"), "Add character"),
    others.map((action) => opener(action)),
    h("label", { class: "tick" }, asks, "Ask for each die"),
  );
}

function update(news) {
  view = news;
  party.update(view);
  entries = [...(view.whole ? [] : entries), ...view.entries].slice(-KEPT_ENTRIES);
  for (const { of, kind } of view.entries) {
    Object.assign(entries.find((entry) => entry.number === of) ?? {}, { undone: kind === "undo" });
  }
  show(
    clock,
    clockFace(view.clock),
    view.phase && h("span", { class: "badge" }, label(view.phase)),
  );
  for (const each of document.querySelectorAll("[data-phase]"))
    each.hidden = each.dataset.phase !== view.phase;
  undo.setAttribute("aria-disabled", !view.can_undo);
  redo.setAttribute("aria-disabled", !view.can_redo);
  const players = view.dialogues.filter((dialogue) => dialogue.starter);
  show(
    notices,
    view.dropped && h("p", { class: "remark", role: "alert" }, view.dropped),
    view.cautions.map((text) => h("p", { class: "remark" }, text)),
    players.map((each) =>
      h(
        "p",
        { class: "remark" },
        `Waiting for a player. ${each.prompt.text} `,
        button("Answer for them", () => reopen(each), { class: "link" }),
      ),
    ),
  );
  if (view.whole || view.entries.length) {
    show(log, story(entries));
    showAlarms();
  }
  showDialogues(view.dialogues);
}

function showAlarms() {
  const soonest = (status) =>
    Math.min(
      ...status.coming.filter((each) => each.danger !== "none").map((each) => each.seconds ?? 0),
    );
  // A death that is still several checks away is left to the character's card.
  const urgent = (status) =>
    dangerOf(status) &&
    (dangerOf(status) !== "may-die" || soonest(status) <= status.coming[0].seconds);
  const atRisk = party
    .statuses()
    .filter(urgent)
    .sort((a, b) => soonest(a) - soonest(b));
  const alarm = (status) =>
    h(
      "p",
      h("b", status.name),
      ` ${status.coming
        .filter((each) => each.danger !== "none")
        .map((each) => each.text)
        .join(", ")}.`,
    );
  const lines = [
    ...atRisk.slice(0, MOST_ALARMS).map(alarm),
    atRisk.length > MOST_ALARMS && h("p", `And ${atRisk.length - MOST_ALARMS} more.`),
  ];
  if (h("div", lines).textContent !== alarms.textContent) show(alarms, lines);
}

function reverse(kind) {
  // In turn, and each against the revision last seen, so that nothing unseen is undone.
  reversing = reversing.then(() =>
    trying(async () => {
      if (!view[`can_${kind}`]) return toast(`There is nothing to ${kind}.`);
      const turn = await api("POST", `${campaign}/${kind}?revision=${view.revision}`, null, {
        once: true,
      });
      view.revision = Math.max(view.revision, turn.report.entry.number);
      toast(turn.lines[0].text);
    }),
  );
}

function shortcuts(event) {
  const typing = event.target.matches("textarea, input:not([type=checkbox])") && event.target.value;
  const key = event.key?.toLowerCase();
  if (
    typing ||
    document.querySelector("dialog") ||
    !(event.ctrlKey || event.metaKey) ||
    !["z", "y"].includes(key)
  )
    return;
  event.preventDefault();
  reverse(key === "y" || event.shiftKey ? "redo" : "undo");
}

function changeRules() {
  const { help } = actionCalled("house-rules");
  const change = (rules) => act(game, "house-rules", { rules });
  formDialog("House rules", help, houseRules(game, view.rules), "Change", change);
}
