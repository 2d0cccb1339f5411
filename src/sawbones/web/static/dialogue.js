// The questions that follow an action: Luck, each die, and whether to go ahead.

import { follow } from "./actions.js";
import { api, campaign } from "./api.js";
import { button, dialog, h, show, toast, trying } from "./dom.js";
import { form } from "./forms.js";
import { label } from "./words.js";

let open = null; // The question on screen: { box, body, id, step, answered }.
const dismissed = new Set();
const SETTLING = 450;

/** Keep the question on screen in step with the server's list. `me` is 0 for the GM. */
export function showDialogues(dialogues, me = 0) {
  const waiting = dialogues.filter((each) => !dismissed.has(`${each.id}/${each.step}`));
  const next =
    waiting.find((each) => each.id === open?.id) ?? waiting.find((each) => me || !each.starter);
  if (next && next.id === open?.id && next.step === open.step) return;
  if (open && open.id !== next?.id) {
    const { box } = open;
    open = null;
    box.close();
  }
  if (!next) return;
  if (!open) {
    const body = h("div", { class: "stack", tabindex: -1 });
    const mine = (open = { id: next.id, body, box: dialog(label(next.command), body) });
    mine.box.addEventListener("close", () => open === mine && giveUp(next, me));
  }
  const overtaken = open.step !== undefined && open.answered !== open.step;
  open.step = next.step;
  show(
    open.body,
    overtaken &&
      h("p", { class: "remark" }, "Someone else has answered. This is the next question."),
    question(next, me),
  );
  // What was being typed for the last question must not land in this one.
  (overtaken ? open.body : open.body.querySelector("input, button")).focus();
  open.body.querySelector(".told")?.scrollTo(0, 1e9);
}

/** Bring back questions that were put aside, or that a player began. */
export function reopen(dialogue, me = 0) {
  dismissed.clear();
  showDialogues([{ ...dialogue, starter: me && dialogue.starter }], me);
}

function giveUp({ id, starter }, me) {
  dismissed.add(`${id}/${open.step}`);
  open = null;
  if (!me || starter === me) {
    trying(async () => {
      await api("DELETE", `${campaign}/dialogues/${id}`);
      toast("Cancelled. Nothing has changed.");
    });
  }
}

function question({ id, step, prompt, starter }, me) {
  const input =
    prompt.kind === "roll" &&
    h("input", { inputmode: "numeric", autocomplete: "off", placeholder: "Blank rolls it" });
  let given = {};
  const send = async () => {
    open.answered = step;
    const body = { step, reply: input ? input.value : "", ...given };
    // A stale answer ends the dialogue, and this form with it, so that reason goes in a toast.
    await api("POST", `${campaign}/dialogues/${id}`, body, { once: true }).then(follow, (error) => {
      if (error.status === 400 && input) throw error;
      toast(error.message, "problem");
    });
  };
  // A new choice lies under the finger that answered the last, so it waits out a double tap.
  function choice(text, sets, kind = "") {
    const pick = (event) =>
      event.detail > 1 || element.ariaDisabled ? event.preventDefault() : (given = sets);
    const element = h(
      "button",
      { class: kind, "aria-disabled": step > 0 && !input && "true", onclick: pick },
      text,
    );
    setTimeout(() => element.removeAttribute("aria-disabled"), SETTLING);
    return element;
  }
  const cancel = button(!me || starter === me ? "Cancel" : "Leave it to the GM", () =>
    open.box.close(),
  );
  const controls = {
    roll: () => [
      h("label", { class: "field ask" }, prompt.text, input),
      h(
        "div",
        { class: "buttons" },
        choice("Next", {}, "primary"),
        !me && choice("Roll the rest", { "roll-the-rest": true }),
        cancel,
      ),
    ],
    choice: () => [
      h("p", { class: "ask" }, prompt.text),
      h(
        "div",
        { class: "stack options" },
        prompt.options.map((text, index) => choice(text, { reply: `${index}` })),
      ),
      h("div", { class: "buttons" }, cancel),
    ],
    confirm: () => [
      h("p", { class: "ask" }, prompt.text),
      h("div", { class: "buttons" }, cancel, choice("Go ahead", { reply: "yes" }, "danger")),
    ],
  };
  const told = prompt.story
    .slice(-30)
    .map((line) => h("li", { class: line.rolls.length ? "roll" : null }, line.text));
  return [
    told.length > 0 && h("ol", { class: "told" }, told),
    form({}, send, controls[prompt.kind]()),
  ];
}
