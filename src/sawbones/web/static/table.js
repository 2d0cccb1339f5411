// The GM's screen.

import { act, openAction, realDice, reopen, showDialogues } from "./actions.js";
import { address, api, campaign, send, watch } from "./api.js";
import { dangerOf } from "./card.js";
import { button, download, h, show, toast, trying } from "./dom.js";
import { formDialog, houseRules, showRules } from "./forms.js";
import { page } from "./frame.js";
import { Party } from "./party.js";
import { showPlayers } from "./players.js";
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
  const wait = ([text, duration]) =>
    button(text, () => trying(() => act(game, "wait", { duration, careful: true })));
  const forAll = game.actions.filter(
    (action) => !action.fields.some((field) => field.name === "who"),
  );
  const [waiting, rules] = ["wait", "house-rules"].map((command) =>
    forAll.find((action) => action.command === command),
  );
  const opener = (action, text = label(action.command)) =>
    button(text, () => openAction(game, action, party.offers()));
  page(
    name,
    h(
      "main",
      { class: "table" },
      h(
        "div",
        { class: "heading" },
        h("h1", name, h("small", game.title)),
        h(
          "div",
          { class: "row tools" },
          button("Players", () => showPlayers(party, view.players)),
          button("House rules", () => changeRules(rules)),
          button("Rules", () => showRules(game)),
          button("Export", () =>
            trying(async () =>
              download(`${name}.json`, await (await send("GET", `${campaign}/export`)).blob()),
            ),
          ),
          button("Print", () => print()),
        ),
      ),
      h(
        "section",
        { class: "panel time", "aria-label": "Clock" },
        clock,
        h("div", { class: "row" }, Object.entries(WAITS).map(wait), opener(waiting, "Wait…")),
        h("div", { class: "row" }, undo, redo),
      ),
      h(
        "section",
        { class: "stack", "aria-label": "Party" },
        h("div", { class: "stack pinned" }, notices, alarms, party.harm),
        h(
          "div",
          { class: "row toolbar" },
          forAll
            .filter((action) => action !== waiting && action !== rules)
            .map((action) =>
              opener(action, action.command === "add" ? "Add character" : undefined),
            ),
          h(
            "label",
            { class: "tick" },
            h("input", {
              type: "checkbox",
              checked: realDice.on,
              onchange: (event) => (realDice.on = event.target.checked),
            }),
            "Ask for each die",
          ),
        ),
        party.cards,
      ),
      h("aside", { class: "panel" }, h("h2", "Story"), log),
    ),
  );
  addEventListener("keydown", shortcuts);
  addEventListener("beforeprint", () =>
    document.querySelectorAll(".sheet").forEach((sheet) => (sheet.open = true)),
  );
  watch(update, (error) =>
    show(notices, h("p", { class: "remark" }, `Not live. ${error.message}`)),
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

function changeRules(action) {
  const rules = houseRules(game, view.rules);
  formDialog("House rules", action.help, rules, "Change", (given) =>
    act(game, "house-rules", { rules: given }),
  );
}
