// Choosing a game's file, or a table to bring to a game.

import { api } from "../shared/api.js";
import { h, newId, problemLine, show, trying } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { entry } from "./fields.js";

const PAUSE = 400;
const FINDINGS = 3;

/** @typedef {{ table?: string, which?: string }} Brought */

/**
 * @param {string} label
 * @param {string} help
 * @param {import("../shared/dom.js").Attributes} [attributes]
 */
export function filePicker(label, help, attributes = {}) {
  const [id, hint] = [newId(), newId()];
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", id, "aria-describedby": hint, ...attributes });
  const parts = [h("label", { for: id }, label), input, h("small", { id: hint }, help)];
  return { element: h("div", { class: "field" }, parts), input, read: () => input.files?.[0] };
}

/**
 * A browser will not read a file that has been edited since it was chosen.
 * @param {File} file
 */
export async function contentOf(file) {
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) throw new Refusal(400, `${file.name} has changed or moved. Choose it again.`);
  return new Blob([bytes]);
}

/** @param {File} file */
export async function textOf(file) {
  const bytes = await (await contentOf(file)).arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(400, `${file.name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/**
 * A file of tables as text, which a workbook is not, with its roll tables' titles and faults.
 * @param {File} file
 */
export async function tablesIn(file) {
  const found = await api("POST", "/api/workshop/check", await contentOf(file), { patient: true });
  const tables = /** @type {{ title: string }[]} */ (found.tables);
  const [text, { findings }] = [found.cells ?? (await textOf(file)), found];
  return { text, findings, titles: tables.map(({ title }) => title) };
}

/**
 * A table to bring, as a file or pasted: whichever was given last. Of several, it asks which.
 * @param {string} help What the game does with it.
 * @param {File} [given] One that is at hand already.
 */
export function tablePicker(help, given) {
  const file = filePicker("Table", help, { onchange: () => take(file.read()) });
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", { rows: 2, spellcheck: "false", wrap: "off", oninput: pasted });
  const pasting = h("label", { class: "field" }, "Or paste it", box);
  const [choosing, problem] = [h("div", { class: "stack" }), problemLine()];
  /** @type {ReturnType<typeof tablesIn> | undefined} */
  let found;
  /** @type {ReturnType<typeof entry> | undefined} */
  let which;
  /** @type {File | undefined} */
  let chosen;
  let typing = 0;
  function pasted() {
    clearTimeout(typing);
    file.input.value = "";
    [chosen, found] = [
      box.value.trim() ? new File([box.value], "your table") : undefined,
      undefined,
    ];
    typing = setTimeout(() => trying(look, problem), PAUSE);
  }
  /** @param {File} [picked] */
  function take(picked) {
    [chosen, box.value] = [picked, ""];
    trying(look, problem);
  }
  async function look() {
    clearTimeout(typing);
    const mine = chosen && tablesIn(chosen);
    [found, which] = [mine, undefined];
    show(choosing);
    const { titles = [], findings = [] } = (await mine) ?? {};
    if (mine !== found) return;
    const more = findings.length > FINDINGS ? ["The workshop lists the rest."] : [];
    const told = [...findings.slice(0, FINDINGS).map(({ message }) => message), ...more];
    const remark = told.length > 0 && h("p", { class: "remark" }, told.join(" "));
    if (titles.length < 2) return show(choosing, remark);
    const numbered = titles.map((title, i) => [i + 1, title || `Table ${i + 1}`]);
    which = entry({ name: "which", kind: "choice", required: true }, Object.fromEntries(numbered));
    show(choosing, which.element, remark);
  }
  if (given) take(given);
  return {
    element: h("div", { class: "stack" }, !given && [file.element, pasting], choosing, problem),
    name: () => chosen?.name,
    /** @returns {Promise<Brought>} */
    async read() {
      show(problem); // The form has a place of its own for a refusal.
      if (chosen && !found) await look();
      return found ? { table: (await found).text, which: which?.read() ?? "" } : {};
    },
  };
}
