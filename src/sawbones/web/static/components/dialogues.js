// Actions that are waiting for answers: which question is on screen, and notices of them all.

import { api, campaign } from "../shared/api.js";
import { inWindow, isBusy } from "../shared/attention.js";
import { button, dialog, find, h, restoreCaret, show, trying } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { isSending } from "../shared/outbox.js";
import { isAwaited } from "../shared/turns.js";
import { label, sentence, series } from "../shared/words.js";
import { question } from "./question.js";

/**
 * @import { Child } from "../shared/dom.js"
 * @import { Kept } from "../shared/kept.js"
 */

/**
 * @typedef {Pick<Api.PlayerView, "dialogues" | "dropped"> & Partial<Pick<Api.PlayerView, "waiting">>} View
 * @typedef {object} Window The one on screen.
 * @property {HTMLDialogElement} box
 * @property {HTMLElement} body
 * @property {HTMLElement} others
 * @property {{ id: string, step: number, heading: HTMLElement }} [asking]
 * @property {number} [answered] The step that was last answered in it.
 */

const LOOK_AGAIN = 50;

/**
 * @param {string} action
 * @param {string[]} names
 */
const waitingFor = (action, names) =>
  names.length ? `${sentence(action)}: waiting for ${series(names)}.` : "";

export class Dialogues {
  notices = h("div", { class: "stack notices", role: "status" });
  /** @type {View} */
  view = { dialogues: [], dropped: "" };
  me = 0;
  /** @type {Window | null} */
  open = null;
  /** @type {Set<string>} */
  aside = new Set();
  /** @type {Kept<string>} */
  dismissed = kept("dismissed");
  timer = 0;

  /** @param {(text: string) => void} [toLine] Takes typing that was meant for the line of input. */
  constructor(toLine) {
    this.toLine = toLine;
  }

  /**
   * @param {View} view
   * @param {number} [me] The player's character, or 0 for the GM.
   */
  update(view, me = 0) {
    Object.assign(this, { view, me });
    if (!view.dropped) this.dismissed.forget();
    const current = view.dialogues.find(({ id }) => id === this.open?.asking?.id);
    if (current) this.ask(current);
    else this.close();
    this.drawNotices();
    this.offerNext();
  }

  /**
   * A GM who puts a dialogue aside is leaving it to the players, who need each new question.
   * @param {Api.Dialogue} dialogue
   */
  mark({ id, step }) {
    return this.me ? `${id}/${step}` : id;
  }

  /** Open the next question by itself, but only at a moment when that interrupts nothing. */
  offerNext() {
    clearTimeout(this.timer);
    const due = this.view.dialogues.filter(
      (each) => !this.aside.has(this.mark(each)) && (this.me || !each.starter),
    );
    if (this.open || !due.length) return;
    const awaited = due.find(isAwaited);
    if (awaited && !inWindow()) this.ask(awaited, true);
    else if (!isBusy() && !isSending()) this.ask(due[0], false);
    else this.timer = setTimeout(() => this.offerNext(), LOOK_AGAIN);
  }

  /**
   * @param {Api.Dialogue} dialogue
   * @param {boolean} [awaited]
   */
  ask(dialogue, awaited) {
    const { id, step, prompt, changed, waiting } = dialogue;
    const open = (this.open ??= this.window(dialogue));
    open.others.hidden = waiting.length < 2;
    show(open.others, `Still to answer: ${series(waiting)}.`);
    if (open.asking?.step === step) return show(open.asking.heading, prompt.text);
    const follows = Boolean(open.asking);
    // What was being typed for the last question must not land in one that came unasked.
    awaited ??= open.answered === open.asking?.step && !changed;
    const { element, heading, focus } = question(dialogue, {
      me: this.me,
      awaited,
      onAnswer: () => (open.answered = step),
      putAside: () => open.box.close(),
      handOver: this.toLine && ((text) => this.handOver(text)),
    });
    const why = changed
      ? "Something has changed, so this is a new question."
      : follows && !awaited && "Someone else has answered. This is the next question.";
    open.asking = { id, step, heading };
    show(open.body, why && h("p", { class: "remark" }, why), element);
    focus();
  }

  /**
   * The question gives way, and comes back when the typing stops.
   * @param {string} text
   */
  handOver(text) {
    this.close();
    this.toLine?.(text);
    this.offerNext();
  }

  /**
   * @param {Api.Dialogue} dialogue
   * @returns {Window}
   */
  window({ gist }) {
    const [body, others] = [h("div", { class: "stack" }), h("small")];
    const open = {
      body,
      others,
      box: dialog(this.me ? label(gist) : sentence(gist), others, body),
    };
    open.box.addEventListener("close", () => {
      if (this.open !== open) return;
      this.open = null;
      // Closing one window must not bring up the next.
      for (const each of this.view.dialogues) this.aside.add(this.mark(each));
    });
    return open;
  }

  close() {
    const { open } = this;
    this.open = null;
    open?.box.close();
    if (open) restoreCaret(); // At once, since the next key may already be on its way.
    // The focus goes back to the button that began it, where a late Enter would begin it again.
    if (open && open.answered !== open.asking?.step)
      find(document, ":focus:not(.command *)")?.blur();
  }

  /** @param {string} [id] By default, the one that has waited longest. */
  answer(id = this.view.dialogues[0]?.id) {
    this.close();
    this.aside.clear();
    const dialogue = this.view.dialogues.find((each) => each.id === id);
    if (dialogue) this.ask(dialogue, true);
  }

  dismiss() {
    if (!this.me) return trying(() => api("DELETE", `${campaign}/dropped`));
    this.dismissed.set(this.view.dropped);
    this.drawNotices();
  }

  drawNotices() {
    const { dialogues, dropped, waiting = [] } = this.view;
    /**
     * @param {Child} text
     * @param {Child} [control]
     */
    const notice = (text, control) => h("p", { class: "remark" }, h("span", text), control);
    /** @param {Api.Dialogue} dialogue */
    const asking = ({ id, gist, prompt, waiting }) =>
      h(
        "p",
        { class: "remark asking" },
        h("span", h("b", waitingFor(this.me ? label(gist) : gist, waiting)), " ", prompt.text),
        button("Answer", () => this.answer(id), { "data-place": id }),
      );
    /** @param {Api.Dialogue} dialogue */
    const brief = ({ id, gist, prompt }) =>
      button(this.me ? prompt.text : sentence(gist), () => this.answer(id), {
        "data-place": id,
        title: prompt.text,
      });
    const several = () =>
      h(
        "p",
        { class: "remark several" },
        h("b", `${dialogues.length} waiting`),
        dialogues.map(brief),
      );
    const dismiss = button("Dismiss", () => this.dismiss());
    show(
      this.notices,
      dropped && dropped !== this.dismissed.get() && notice(dropped, dismiss),
      dialogues.length > 1 ? several() : dialogues.map(asking),
      waiting.map(({ command, text }) => notice(`${label(command)}: ${text}`)),
    );
  }
}
