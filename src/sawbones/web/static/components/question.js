// One question that follows an action: a choice, a die, or whether to go ahead.

import { api, campaign } from "../shared/api.js";
import { button, find, h, toast, trying } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { tell } from "../shared/turns.js";
import { couldAnswer, replyOf } from "./answering.js";
import { form } from "./forms.js";

/**
 * @import { Attributes, Child } from "../shared/dom.js"
 * @import { Kept } from "../shared/kept.js"
 */

/** @typedef {Partial<Api.Schemas["Reply"]>} Reply */

const KEYS = {
  roll: "The total, or each die: 3 4",
  choice: "Its number, y or n, then Enter",
  confirm: "y or n, then Enter",
};
const SETTLING = { awaited: 450, unbidden: 900 };

/**
 * @param {Api.Dialogue} dialogue
 * @param {object} setting
 * @param {number} setting.me The player's character, or 0 for the GM.
 * @param {boolean} setting.awaited Whether the person is expecting the question.
 * @param {() => void} setting.onAnswer
 * @param {() => void} setting.putAside
 * @param {(text: string) => void} [setting.handOver] Takes typing that was meant as a command.
 */
export function question(dialogue, { me, awaited, onAnswer, putAside, handOver }) {
  const { id, step, prompt, starter } = dialogue;
  const path = /** @type {const} */ (`${campaign}/dialogues/${id}`);
  /** @type {Kept<{ at: string, text: string }>} */
  const typed = kept("roll");
  const input =
    prompt.kind === "roll" &&
    h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: "Blank rolls it",
      value: typed.get()?.at === `${id}/${step}` && typed.get()?.text,
      oninput,
    });
  function oninput() {
    if (input) typed.set({ at: `${id}/${step}`, text: input.value });
    settle();
  }
  /** @type {Reply} */
  let given = {};
  let answered = false;
  async function send() {
    onAnswer();
    answered = true;
    const rolled = input ? input.value.trim() : "";
    /** @type {Reply} */
    const body = { step, reply: replyOf(prompt, rolled) === "back" ? "back" : rolled, ...given };
    given = {};
    // An outdated question goes, and this form with it, so that reason is put in a toast.
    await api("POST", path, body, { once: true }).then(tell, (error) => {
      answered = false;
      if (input) input.select();
      if (![404, 409].includes(error.status) && element.isConnected) throw error;
      // With no reply, the question's going shows that some answer has arrived.
      if (error.status) toast(error.message, "problem");
    });
  }
  const withdraw = () =>
    trying(async () => {
      await api("DELETE", path);
      toast("Cancelled. Nothing has changed.");
    });

  // A new button may lie under a finger that was on its way to something else, so it waits.
  /** @type {Set<HTMLElement>} */
  const waiting = new Set();
  function settle() {
    for (const each of waiting) each.removeAttribute("aria-disabled");
    waiting.clear();
  }
  setTimeout(settle, SETTLING[awaited ? "awaited" : "unbidden"]);
  /**
   * @param {string} text
   * @param {() => unknown} work
   * @param {Attributes} attributes
   */
  function guarded(text, work, attributes) {
    /** @param {MouseEvent} event */
    const onclick = (event) =>
      event.detail > 1 || waiting.has(each) ? event.preventDefault() : work();
    /** @type {HTMLButtonElement} */
    const each = h("button", { ...attributes, "aria-disabled": "true", onclick }, text);
    waiting.add(each);
    return each;
  }
  /**
   * @param {string} text
   * @param {Reply} sets
   */
  const choice = (text, sets, kind = "") =>
    guarded(text, () => (given = sets), { class: kind, "data-choice": sets.reply ?? true });
  /** @param {Child[]} first */
  const buttons = (...first) =>
    h(
      "div",
      { class: "buttons" },
      first,
      dialogue.can_step_back && choice("Back", { reply: "back" }),
      button(me && starter !== me ? "Leave it to the GM" : "Put aside", putAside),
      (!me || starter === me) &&
        guarded("Cancel", withdraw, {
          type: "button",
          title: "Withdraw the whole action",
          "data-choice": prompt.kind === "confirm" && "no",
        }),
      h("small", { class: "keys" }, KEYS[prompt.kind], dialogue.can_step_back && "; b goes back"),
    );

  const heading = h("span", prompt.text);
  const controls = {
    roll: () => [
      h("label", { class: "field ask" }, heading, input),
      buttons(
        choice("Next", {}, "primary"),
        !me && choice("Roll the rest", { "roll-the-rest": true }),
      ),
    ],
    choice: () => [
      h("p", { class: "ask" }, heading),
      h(
        "div",
        { class: "stack options" },
        prompt.options.map((text, index) => choice(text, { reply: `${index}` })),
      ),
      buttons(),
    ],
    confirm: () => [
      h("p", { class: "ask" }, heading),
      buttons(choice("Go ahead", { reply: "yes" }, "danger")),
    ],
  };

  // An answer is typed and then entered. Until then, `n` may be the start of `nib 3`.
  let keys = "";
  /** @param {KeyboardEvent} event */
  function onType(event) {
    const { key, target } = event;
    if (key === "Backspace") keys = "";
    else if (key.length !== 1 || event.ctrlKey || event.metaKey || event.altKey) return;
    else keys = ((input && target === input && !answered ? input.value : keys) + key).trimStart();
    // What follows the answer is for nobody here, and must not be split with the next question.
    if (handOver && keys && (answered || !couldAnswer(prompt, keys))) {
      event.preventDefault();
      return handOver(keys.replace(/^\//, ""));
    }
    if (input || (!keys && key === " ")) return;
    event.preventDefault();
    if (awaited) settle();
    const reply = !answered && !waiting.size && keys && replyOf(prompt, keys);
    const picked = reply && find(element, `[data-choice="${CSS.escape(reply)}"]`);
    (picked || element).focus();
  }

  // No choice has the focus until it is moved there, so a stray space or Enter picks nothing.
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    if (event.key === "Enter" || event.key.startsWith("Arrow")) keys = "";
    onType(event);
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move || input) return;
    event.preventDefault();
    const choices = [...element.querySelectorAll("button")].filter(
      (each) => "choice" in each.dataset,
    );
    const at = choices.findIndex((each) => each.matches(":focus"));
    choices.at(at < 0 ? Math.min(move, 0) : (at + move) % choices.length)?.focus();
    settle();
  }
  const told = prompt.story.map((line) =>
    h("li", { class: line.rolls.length ? "roll" : null }, line.text),
  );
  const element = h(
    "div",
    { class: "stack", tabindex: -1, onkeydown },
    told.length > 0 && h("ol", { class: "told" }, told),
    form({}, send, controls[prompt.kind]()),
  );
  function focus() {
    (awaited && input ? input : element).focus();
    element.querySelector(".told")?.scrollTo(0, 1e9);
  }
  return { element, heading, focus };
}
