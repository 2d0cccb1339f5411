// The GM's screen.

import { Actions } from "../components/actions.js";
import { Alarms } from "../components/alarms.js";
import { keepAwake } from "../components/awake.js";
import { Dialogues } from "../components/dialogues.js";
import { compare } from "../components/forecast.js";
import { page } from "../components/frame.js";
import { showHelp } from "../components/help.js";
import { Journal } from "../components/journal.js";
import { KEY, Line } from "../components/line.js";
import { Party } from "../components/party.js";
import { showRecap } from "../components/recap.js";
import { Roster } from "../components/roster.js";
import { toolbar, waiter } from "../components/toolbar.js";
import { showOwnRules, tools } from "../components/tools.js";
import { Undo } from "../components/undo.js";
import { address } from "../shared/api.js";
import { button, h, measured, show } from "../shared/dom.js";
import { gamePlayed, watch } from "../shared/live.js";
import { roving } from "../shared/roving.js";
import { voice } from "../shared/turns.js";
import { label } from "../shared/words.js";

const name = address.get("campaign") ?? "";
const clock = h("p", { class: "clock" });
const cautions = h("div", { class: "stack" });
const roster = new Roster();
const alarms = new Alarms();
const line = new Line(look, () => dialogues.answer());
/** @type {Dialogues} */
const dialogues = new Dialogues((text) => line.begin(text));
const undo = new Undo();
/** @type {Api.Declaration} */
let game;
/** @type {Actions} */
let actions;
/** @type {Party} */
let party;
/** @type {Journal} */
let journal;
/** @type {Api.GMView} */
let view;

export async function open() {
  game = await gamePlayed();
  actions = new Actions(game, roster);
  party = new Party(game, roster, actions, () => line.send("remove out"));
  journal = new Journal(game, roster);
  voice.say = (text) => line.say(text);
  line.input.placeholder = `${game.actions[0].label} by name, or type a command`;
  line.input.title = `Press ${KEY} from anywhere`;
  const floor = h("div", { class: "stack floor" }, dialogues.notices, party.harm.element);
  page(
    name,
    h(
      "main",
      { class: "table" },
      measured(deck(), "--pinned"),
      toolbar(actions, Object.values(party.views)),
      h(
        "div",
        { class: "stack field-of-play" },
        cautions,
        party.element,
        measured(floor, "--floor"),
      ),
      h(
        "div",
        { class: "margin" },
        alarms.element,
        h("aside", { class: "panel" }, journal.element),
      ),
    ),
    [h("h1", { title: name }, name, h("small", game.title)), menu()],
  );
  addEventListener("beforeprint", () => {
    party.setPrinting(true);
    for (const sheet of document.querySelectorAll(".sheet")) sheet.toggleAttribute("open", true);
  });
  addEventListener("afterprint", () => party.setPrinting(false));
  watch(game, update);
}

/** What never scrolls away. */
function deck() {
  return h(
    "div",
    { class: "deck" },
    h("section", { class: "row time", "aria-label": "Clock" }, clock, waiter("Next round", "1r")),
    line.element,
    undo.element,
    line.replies,
  );
}

/** The tools, which a narrow screen folds behind one button. */
function menu() {
  const row = roving(tools(actions, () => view));
  row.append(keepAwake() ?? "");
  Object.assign(row, { role: "toolbar", ariaLabel: "Tools" });
  const toggle = () => (opener.ariaExpanded = String(opener.ariaExpanded !== "true"));
  /** @type {HTMLElement} */
  const opener = button("Tools", toggle, { class: "quiet", "aria-expanded": "false" });
  return h("div", { class: "tools-menu" }, opener, row);
}

/**
 * Show what a typed line asked to see.
 * @param {NonNullable<Api.Turn["look"]>} asked
 */
function look({ command, character, text }) {
  const shown = roster.get(character);
  /** @type {Record<string, () => unknown>} */
  const looks = {
    help: () => showHelp(game, text),
    log: () => journal.narrow(character),
    recap: () => showRecap(roster, character),
    rules: () => showOwnRules(game),
    status: () => party.reveal(character),
    forecast: () => (shown ? compare(shown.status, shown.name) : line.say("Say whose forecast.")),
  };
  (looks[command] ?? (() => line.say(text)))();
}

/** @param {Api.GMView} news */
function update(news) {
  view = news;
  actions.rules = view.rules;
  roster.update(view);
  party.update(view);
  undo.update(view);
  alarms.update(roster.all());
  journal.update(view);
  show(clock, view.time, view.phase && h("span", { class: "badge" }, label(view.phase)));
  for (const each of document.querySelectorAll("[data-phase]"))
    each.toggleAttribute("hidden", each.getAttribute("data-phase") !== view.phase);
  show(
    cautions,
    view.cautions.map((text) => h("p", { class: "remark" }, text)),
  );
  actions.resume();
  dialogues.update(view);
}
