// A text box with line numbers and marked places. The box is clear, and a copy is drawn behind it.

import { h } from "../../shared/dom.js";

/** @typedef {{ line: number, column: number }} Place Counted from 1, in code points. */

const WORD = /^([\p{L}\p{N}_]+(-[\p{L}_]+)*|.)/u;

export class Code {
  input = h("textarea", {
    spellcheck: "false",
    autocapitalize: "none",
    autocorrect: "off",
    "aria-label": "Your game",
  });
  copy = h("div", { class: "copy", "aria-hidden": "true" });
  element = h("div", { class: "code" }, h("div", this.copy, this.input));
  /** @type {{ text: string, columns: number[] }[]} The lines as they are drawn. */
  lines = [];

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.input.addEventListener("input", () => {
      this.follow();
      onEdit(this.text);
    });
    this.input.addEventListener("keydown", (event) => this.keepIndent(event));
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    this.input.value = text;
    this.input.setSelectionRange(0, 0);
    this.follow();
    this.element.scrollTo(0, 0);
  }

  /** Draw again only the lines that have changed, so that marks stay on the others. */
  follow() {
    const [old, now] = [this.lines, this.text.split("\n")];
    const most = Math.min(old.length, now.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head].text === now[head]) head++;
    while (head + tail < most && old.at(-1 - tail)?.text === now.at(-1 - tail)) tail++;
    const fresh = now.slice(head, now.length - tail).map((text) => ({ text, columns: [] }));
    for (const each of [...this.copy.children].slice(head, old.length - tail)) each.remove();
    const next = this.copy.children[head] ?? null;
    for (const line of fresh) this.copy.insertBefore(drawn(line), next);
    this.lines = [...old.slice(0, head), ...fresh, ...old.slice(old.length - tail)];
    this.input.scrollTop = 0; // It may have scrolled in the moment before it grew.
  }

  /** @param {Place[]} places */
  mark(places) {
    this.lines.forEach((line, index) => {
      const columns = places.filter((each) => each.line === index + 1).map((each) => each.column);
      if (`${columns}` === `${line.columns}`) return;
      line.columns = columns;
      this.copy.children[index].replaceWith(drawn(line));
    });
  }

  /** @param {Place} place */
  jumpTo({ line, column }) {
    const before = this.lines.slice(0, line - 1).reduce((n, { text }) => n + text.length + 1, 0);
    const letters = [...(this.lines[line - 1]?.text ?? "")];
    const start = before + letters.slice(0, column - 1).join("").length;
    const word = WORD.exec(letters.slice(column - 1).join(""))?.[0] ?? "";
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, start + word.length);
    const row = /** @type {HTMLElement | undefined} */ (this.copy.children[line - 1]);
    this.element.scrollTop = (row?.offsetTop ?? 0) - this.element.clientHeight / 3;
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * A new line starts where the last did, and further in after a colon. Tab still moves on.
   * @param {KeyboardEvent} event
   */
  keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const before = this.text.slice(0, this.input.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const opens = /^\s*(if|elif|else|for)\b.*:$/.test(line);
    const indent = `${/^ */.exec(line)}${opens ? "    " : ""}`;
    // Only this way of inserting text can be undone with the rest of the typing.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
}

/** @param {{ text: string, columns: number[] }} line */
function drawn({ text, columns }) {
  const letters = [...text];
  const parts = [];
  let at = 0;
  for (const column of columns.toSorted((a, b) => a - b)) {
    const start = Math.max(0, Math.min(column, letters.length) - 1);
    if (start < at) continue;
    const word = WORD.exec(letters.slice(start).join(""))?.[0] ?? " ";
    parts.push(letters.slice(at, start).join(""), h("mark", word));
    at = start + [...word].length;
  }
  const kind = /^\s*#/.test(text) ? "comment" : /^\[/.test(text) ? "section" : null;
  return h("div", { class: kind }, parts, letters.slice(at).join(""));
}
