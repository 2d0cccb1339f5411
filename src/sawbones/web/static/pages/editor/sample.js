// A sample card to play on. The server keeps nothing: each time, it plays all that has been done.

import { Actions, isPersonal } from "../../components/actions.js";
import { card } from "../../components/card.js";
import { entry } from "../../components/fields.js";
import { form, formDialog } from "../../components/forms.js";
import { Roster } from "../../components/roster.js";
import { Story } from "../../components/story.js";
import { api } from "../../shared/api.js";
import { button, dialog, h, show, trying } from "../../shared/dom.js";
import { kept } from "../../shared/kept.js";
import { Refusal } from "../../shared/refusal.js";
import { sentence } from "../../shared/words.js";

/**
 * @import { Kept } from "../../shared/kept.js"
 * @typedef {{ line?: string, command?: string, input?: object, answers?: string[] }} Deed
 * @typedef {{ deeds: Deed[], example: string, seed: number }} Past
 */

/** Those that keep the books, and that no game's own rules change. They can still be typed. */
const CHORES = "note new-session add-kept rename hide reveal remove strike amend".split(" ");

/** @returns {Past} */
const afresh = (example = "") => ({ deeds: [], example, seed: Math.floor(Math.random() * 1e6) });

export class Sample {
  /** @type {Kept<Past>} */
  memory = kept("sample");
  past = this.memory.get() ?? afresh();
  text = "";
  /** @type {Actions | null} */
  actions = null;
  /** Each request waits for the last, so that none is made from a past that is about to change. */
  queue = Promise.resolve();
  roster = new Roster();
  story = new Story(async () => ({ entries: [], times: {}, folds: {}, earlier: false }));
  cards = h("div", { class: "sample-cards" });
  forEveryone = h("div", { class: "row" });
  lapsed = h("ul", { class: "stack" });
  line = h("input", { "aria-label": "Command", autocomplete: "off", autocapitalize: "none" });
  undo = button("Undo", () => this.goBack(({ deeds }) => ({ deeds: deeds.slice(0, -1) })));
  element = h(
    "section",
    { class: "panel stack", "aria-label": "Sample" },
    h(
      "div",
      { class: "heading" },
      h("h2", "Try it"),
      h(
        "div",
        { class: "row" },
        this.undo,
        button("Start again", () => this.restart()),
      ),
    ),
    this.cards,
    this.forEveryone,
    form({ class: "typed-line" }, () => this.enter(), this.line, h("button", "Play")),
    this.lapsed,
    h(
      "div",
      { class: "so-far", tabindex: 0, role: "log", "aria-label": "Story" },
      this.story.element,
    ),
  );

  /**
   * Play everything again under new rules.
   * @param {string} text
   * @param {Api.Declaration} game
   * @param {AbortSignal} signal
   */
  follow(text, game, signal) {
    return this.inTurn(async () => {
      this.text = text;
      this.actions = new Actions(game, this.roster, (command, input) =>
        this.perform({ command, input }),
      );
      this.draw(await this.play(this.past, signal));
    });
  }

  /** @param {string} [example] The title of one to go on from. */
  restart(example) {
    return this.goBack(() => afresh(example));
  }

  /** Nothing that was done in another game is played in the next. */
  forget() {
    this.past = afresh();
    this.memory.forget();
  }

  /** @param {(past: Past) => Partial<Past>} change */
  goBack(change) {
    return trying(() =>
      this.inTurn(async () => {
        const past = { ...this.past, ...change(this.past) };
        this.draw(await this.play(past), past);
      }),
    );
  }

  async enter() {
    const line = this.line.value.trim();
    if (line) await this.perform({ line });
    if (this.line.value.trim() === line) this.line.value = "";
  }

  /** @param {Deed} deed */
  perform(deed) {
    return this.inTurn(async () => {
      /** @type {string[]} */
      const answers = [];
      const past = { ...this.past, deeds: [...this.past.deeds, { ...deed, answers }] };
      for (;;) {
        const sample = await this.play(past);
        const refusal = sample.refusals.at(-1);
        if (refusal) throw new Refusal(400, refusal);
        if (!sample.prompt) return this.draw(sample, past);
        answers.push(await ask(sample.prompt));
      }
    });
  }

  /** @param {() => Promise<void>} work */
  inTurn(work) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Past} past
   * @param {AbortSignal} [signal]
   */
  play(past, signal) {
    const body = { text: this.text, ...past };
    return api("POST", "/api/workshop/game/sample", body, { signal, patient: Boolean(signal) });
  }

  /**
   * @param {Api.Schemas["Sample"]} sample
   * @param {Past} [past]
   */
  draw(sample, past = this.past) {
    const { actions } = this;
    if (!actions) return;
    this.memory.set((this.past = past));
    actions.rules = sample.rules;
    this.roster.update({ whole: true, characters: sample.characters });
    this.story.restart({ ...sample, earlier: false });
    this.undo.disabled = !past.deeds.length;
    const harm = actions.game.actions[0].command;
    this.line.placeholder = `${harm} ${sample.characters[0]?.name ?? "NAME"} …`;
    /** @type {(action: Api.ActionForm) => boolean} */
    const ofTheGame = ({ command }) => !CHORES.includes(command);
    /** @param {Api.Shown} shown */
    const drawn = (shown) => {
      const own = actions.offered(shown).filter(ofTheGame);
      const openers = own.map((action) => actions.opener(action, shown.status.id));
      const { forecast } = shown.status;
      const controls = [
        forecast && h("p", h("b", "Forecast"), ` ${sentence(forecast)}.`),
        h("footer", { class: "row" }, openers),
      ];
      // A card would ask its campaign for the forecast's chart.
      const plain = { ...shown, status: { ...shown.status, forecast: "" } };
      return card(plain, { heading: h("h2", shown.name), controls });
    };
    show(this.cards, sample.characters.map(drawn));
    const general = actions.game.actions
      .filter((action) => ofTheGame(action) && !isPersonal(action))
      .filter(({ command }) => command !== "house-rules" || actions.game.switches.length);
    show(
      this.forEveryone,
      general.map((action) => actions.opener(action)),
    );
    /** @type {(deed: Deed, index: number) => HTMLElement | ""} */
    const lapsed = ({ line, command }, index) =>
      sample.refusals[index] &&
      h(
        "li",
        { class: "remark" },
        h("b", line ?? command),
        ` is now left out. `,
        sample.refusals[index],
      );
    show(this.lapsed, past.deeds.map(lapsed).filter(Boolean).slice(0, 3));
  }
}

/**
 * @param {Api.Schemas["Prompt"]} prompt
 * @returns {Promise<string>}
 */
function ask({ kind, text, options }) {
  return new Promise((resolve, reject) => {
    /** @type {(option: string, index: number) => HTMLElement} */
    const choice = (option, index) =>
      button(option, () => {
        resolve(`${index}`);
        box.close();
      });
    /** @type {HTMLDialogElement} */
    const box =
      kind === "roll"
        ? formDialog(
            text,
            "Blank rolls it.",
            entry({ name: "roll", kind: "text" }),
            "Next",
            resolve,
          )
        : dialog(text, h("div", { class: "stack options" }, options.map(choice)));
    box.addEventListener("close", () =>
      reject(new Refusal(400, "Cancelled. Nothing has changed.")),
    );
  });
}
