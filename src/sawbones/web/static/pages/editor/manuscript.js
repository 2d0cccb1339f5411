// The game that is being written, and the text that it last replaced.

import { toast } from "../../shared/dom.js";

const PLACE = "game file";

/** @returns {{ text: string, replaced: string }} */
function restored() {
  try {
    // A tab keeps its own, and a new tab takes up the latest.
    const saved = JSON.parse(sessionStorage.getItem(PLACE) ?? localStorage.getItem(PLACE) ?? "");
    if (typeof saved.text === "string") return saved;
  } catch {
    // There is nothing of ours there.
  }
  return { text: "", replaced: "" };
}

export const manuscript = restored();

/** @param {string} text */
export function type(text) {
  manuscript.text = text;
  try {
    for (const store of [sessionStorage, localStorage])
      store.setItem(PLACE, JSON.stringify(manuscript));
  } catch {
    toast("This browser has no room to keep your game. Download it before you leave.", "problem");
  }
}

/** @param {string} text */
export function replace(text) {
  if (text !== manuscript.text && manuscript.text.trim()) manuscript.replaced = manuscript.text;
  type(text);
}

/** @param {string} text */
export const isGameFile = (text) => /^[ \t]*["']?format["']?[ \t]*=[ \t]*2\b/m.test(text);
