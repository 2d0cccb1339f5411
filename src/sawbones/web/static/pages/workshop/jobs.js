// What can be done with a table: convert it, tune it, or start a campaign. Each is a dialog.

import { entry, fieldset } from "../../components/fields.js";
import { tablePicker } from "../../components/files.js";
import { form, formDialog } from "../../components/forms.js";
import { api } from "../../shared/api.js";
import { button, dialog, download, h, show, table } from "../../shared/dom.js";
import { campaignAt, NAME, tableOf } from "../home.js";
import { post } from "./requests.js";

/** @typedef {Api.Schemas["WorkshopForms"]} Forms */
/** @typedef {(text: string) => void} Edit Puts a text on the bench. */
/** @typedef {{ remember: string, changes: string[], game_file: string }} Candidate */

/** @param {string[]} lines */
const list = (lines) =>
  h(
    "ul",
    { class: "muted" },
    lines.map((line) => h("li", line)),
  );

/**
 * A dialog whose form stays open, with its results below.
 * @param {string} title
 * @param {HTMLElement} fields
 * @param {(signal: AbortSignal) => Promise<HTMLElement[]>} work
 */
function workDialog(title, fields, work) {
  const output = h("div", { class: "stack" });
  const closed = new AbortController();
  async function submit() {
    show(output, h("p", { class: "muted", role: "status" }, "Working…"));
    try {
      show(output, await work(closed.signal));
    } catch (error) {
      show(output);
      throw error;
    }
    output.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
  const send = h("div", h("button", { class: "primary" }, title));
  const box = dialog(title, form({ class: "stack" }, submit, fields, send), output);
  box.classList.add("split");
  box.addEventListener("close", () => closed.abort());
  return box;
}

/**
 * @param {string} label
 * @param {HTMLDialogElement} box
 * @param {() => void} then
 */
const closing = (label, box, then) =>
  button(label, () => {
    box.close();
    then();
  });

/**
 * @param {Forms} forms
 * @param {Edit} edit
 */
export function convert(forms, edit) {
  const fields = fieldset(forms.convert);
  /** @type {HTMLDialogElement} */
  const box = workDialog("Convert", fields.element, async (signal) => {
    const options = fields.read();
    const { text, files, remarks } = await post("convert", { options, signal });
    const { ending, marked, readable } = forms.formats[String(options.to)];
    const file = new Blob([marked ? "\ufeff" : "", text]);
    const downloads = Object.entries(files).map(([name, text]) =>
      button(`Download ${name}`, () => download(name, new Blob([text]))),
    );
    if (downloads.length) return [list(remarks), h("div", { class: "row" }, downloads)];
    return [
      h(
        "textarea",
        { class: "source", readonly: true, wrap: "off", "aria-label": "Converted table" },
        text,
      ),
      h(
        "div",
        { class: "row" },
        button("Download", () => download(`table${ending}`, file)),
        readable && closing("Edit this", box, () => edit(text)),
      ),
      list(remarks.length || !options.die ? remarks : ["No chance was rounded."]),
    ];
  });
}

/**
 * @param {Forms} forms
 * @param {string} target One to start from.
 * @param {Edit} edit
 */
export function tune(forms, target, edit) {
  const fields = fieldset(forms.tune, {}, { targets: [target] });
  /** @type {HTMLDialogElement} */
  const box = workDialog("Tune", fields.element, async (signal) => {
    const { targets = [], ...rest } = fields.read();
    const options = { targets: [targets].flat().join(";"), ...rest };
    const { verdict, candidates, grids } = await post("tune", { options, signal });
    const sections = grids.map((grid, i) => {
      const { remember, changes, game_file } = /** @type {Candidate} */ (candidates[i]);
      const use = closing("Use this table", box, () => edit(game_file));
      return h(
        "section",
        { class: "stack", "aria-label": grid.title },
        h("h3", grid.title),
        h("p", remember),
        table(grid, 2),
        list(changes),
        h("div", use),
      );
    });
    return [h("p", { class: "remark", role: "status" }, verdict), ...sections];
  });
}

const OWN_COPY = "The campaign keeps its own copy, so later edits here change nothing in it.";

/** @param {Blob} file */
export function start(file) {
  formDialog("Start a campaign", OWN_COPY, entry(NAME), "Start", async (name) => {
    await api("POST", `${campaignAt(name)}/design`, file, { patient: true });
    location.assign(tableOf(name));
  });
}

/**
 * A campaign of a game that takes a roll table, with this one.
 * @param {Blob} file
 */
export async function playWith(file) {
  const games = (await api("GET", "/api/games")).filter(({ brings }) => brings);
  const titles = Object.fromEntries(games.map(({ id, title }) => [id, title]));
  const name = entry(NAME);
  const game = entry({ name: "game", kind: "text", required: true }, titles);
  const brought = tablePicker("", new File([file], "your table"));
  const element = h("div", { class: "stack" }, name.element, game.element, brought.element);
  const read = () => ({ name: name.read(), game: game.read() });
  formDialog("Start a campaign", OWN_COPY, { element, read }, "Start", async (given) => {
    const body = { ...given, ...(await brought.read()) };
    location.assign(tableOf((await api("POST", "/api/campaigns", body)).name));
  });
}
