// The GM's Story: numbered entries, any of which can be struck out or amended.

import { api, campaign } from "../shared/api.js";
import { button, find, h, show, trying } from "../shared/dom.js";
import { act } from "../shared/turns.js";
import { label } from "../shared/words.js";
import { amend, amendable } from "./amending.js";
import { Story } from "./story.js";

/**
 * @import { Child } from "../shared/dom.js"
 * @import { Roster } from "./roster.js"
 * @import { Entry } from "./story.js"
 */

const PAGE = 200;

/** @param {Entry} entry */
const stands = (entry) => !entry.undone && !entry.struck;

export class Journal {
  /** The character to whom it is narrowed, or 0. */
  character = 0;
  revision = 0;
  /** @type {object | null} Stands for the latest page, while that is being fetched. */
  fetching = null;
  /** The entry whose Amend and Strike out are showing, or 0. */
  opened = 0;

  /** @type {HTMLSelectElement} */
  whose = h("select", {
    "aria-label": "Whose story",
    onchange: () => this.narrow(Number(this.whose.value)),
  });
  /** @type {HTMLInputElement} */
  fallen = h("input", { type: "checkbox", onchange: () => this.story.draw() });
  /** @type {Story} */
  story = new Story((before) => this.fetchBefore(before), {
    shows: (entry) => !entry.of && (stands(entry) || this.fallen.checked),
    frame: (entry, told) => this.frame(entry, told),
  });
  log = h(
    "div",
    {
      class: "log",
      tabindex: 0,
      role: "group",
      "aria-label": "Story so far",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.move(event),
    },
    h("small", { class: "hint" }, "↓ and Enter, to amend or strike out"),
    this.story.element,
  );
  element = h(
    "div",
    { class: "journal" },
    h("header", h("h2", "Story"), this.whose),
    h("label", { class: "tick muted" }, this.fallen, "Show undone and struck out"),
    this.log,
  );

  /**
   * @param {Api.Declaration} game
   * @param {Roster} roster
   */
  constructor(game, roster) {
    this.game = game;
    this.roster = roster;
  }

  /**
   * Call it after the roster's.
   * @param {Api.GMView} view
   */
  update(view) {
    this.revision = view.revision;
    this.listCharacters();
    if (this.character && !this.roster.get(this.character)) return this.choose(0);
    if (!view.whole && !view.entries.length) return;
    // The server tells one character's story, since it folds a wait for them alone.
    if (this.character || this.fetching) trying(() => this.reload());
    else if (view.whole)
      this.story.restart({ ...view, earlier: (view.entries[0]?.number ?? view.revision + 1) > 1 });
    else this.story.add(view);
  }

  /**
   * Show one character's story, or with 0 everyone's.
   * @param {number} id
   */
  narrow(id) {
    this.choose(id);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} id */
  choose(id) {
    this.character = id;
    this.whose.value = String(id);
    this.story.reach = Infinity;
    this.log.scrollTo(0, 0);
    trying(() => this.reload());
  }

  async reload() {
    const mine = (this.fetching = {});
    const page = await this.fetchBefore();
    if (this.fetching !== mine) return;
    this.fetching = null;
    this.story.restart(page);
  }

  listCharacters() {
    const options = [
      new Option("Everyone", "0"),
      ...this.roster.all().map(({ name, status }) => new Option(name, String(status.id))),
    ];
    const { children } = this.whose;
    if (options.length === children.length && options.every((o, i) => o.isEqualNode(children[i])))
      return; // Redrawing would shut the list under the GM's hand.
    show(this.whose, options);
    this.whose.value = String(this.character);
  }

  async fetchBefore(before = this.revision + 1) {
    const whose = this.character ? `&character=${this.character}` : "";
    const page = await api("GET", `${campaign}/earlier?before=${before}&last=${PAGE}${whose}`);
    return { ...page, earlier: page.entries.length === PAGE && page.entries[0].number > 1 };
  }

  /**
   * @param {Entry} entry
   * @param {Child} told
   */
  frame(entry, told) {
    const { number, kind, command = "", lines, undone, struck } = entry;
    const open = this.opened === number && stands(entry);
    const marks = [kind === "correction" && kind, undone && "undone", struck && "struck out"];
    return [
      stands(entry)
        ? button(String(number), () => this.open(open ? 0 : number), {
            class: "number",
            tabindex: -1, // Arrows reach them, so that a hundred entries are not a hundred Tabs.
            title: "Amend or strike out",
            "aria-label": `Entry ${number}`,
            "aria-expanded": String(open),
            "data-place": `entry ${number}`,
          })
        : h("span", { class: "number" }, number),
      lines.length ? told : h("p", { class: "muted" }, label(command)),
      marks.map((mark) => mark && h("span", { class: "badge" }, mark)),
      open && this.corrections(/** @type {Api.Entry} */ (entry)),
    ];
  }

  /** @param {Api.Entry} entry */
  corrections(entry) {
    const { game, roster } = this;
    const { number } = entry;
    /**
     * @param {string} text
     * @param {() => unknown} work
     */
    const choice = (text, work) =>
      button(
        text,
        () => {
          this.log.focus({ preventScroll: true }); // The keyboard comes back here: the entry may go.
          this.open(0);
          trying(work);
        },
        { class: "small" },
      );
    return h(
      "div",
      { class: "row corrections" },
      amendable(game, entry) && choice("Amend", () => amend(game, roster, entry)),
      choice("Strike out", () => act("strike", { entry: number }, `strike ${number}`)),
    );
  }

  /** @param {number} number */
  open(number) {
    this.opened = number;
    this.story.draw();
    const first = find(this.log, ".corrections button");
    first?.focus();
    first?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    if (event.key === "Escape" && this.opened) {
      find(this.log, `[data-place="entry ${this.opened}"]`)?.focus();
      return this.open(0);
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const handles = [...this.log.querySelectorAll("button")].filter((b) => b.matches(".number"));
    const at = handles.findIndex((each) => each.parentElement?.matches(":focus-within"));
    const { top } = this.log.getBoundingClientRect();
    const next =
      at < 0 ? handles.find((each) => each.getBoundingClientRect().top >= top) : handles[at + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}
