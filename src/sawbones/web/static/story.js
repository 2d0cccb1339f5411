// The story so far, latest first.

import { h } from "./dom.js";
import { clockFace } from "./words.js";

const MOST_LINES = 400;

/** `entries` run oldest first, each with `lines` and perhaps `kind` and `undone`. */
export function story(entries) {
  const items = [];
  let [clock, room] = [null, MOST_LINES];
  for (const entry of entries.toReversed()) {
    if (room <= 0) break;
    if (!entry.lines.length || entry.of) continue;
    const marks = [entry.kind === "correction" && "correction", entry.undone && "undone"].filter(
      Boolean,
    );
    const lines = entry.lines.slice(-room);
    let at = lines[0].clock;
    if (at !== clock) items.push(h("li", { class: "when" }, clockFace((clock = at))));
    const paragraph = (line) => [
      line.clock !== at && h("p", { class: "when" }, clockFace((at = line.clock))),
      h("p", { class: line.rolls.length ? "roll" : null }, line.text),
    ];
    items.push(
      h(
        "li",
        { class: entry.undone ? "undone" : null },
        lines.map(paragraph),
        marks.map((mark) => h("span", { class: "badge" }, mark)),
      ),
    );
    room -= lines.length;
  }
  return items.length
    ? h("ol", { class: "story" }, items)
    : h("p", { class: "muted" }, "Nothing has happened yet.");
}
