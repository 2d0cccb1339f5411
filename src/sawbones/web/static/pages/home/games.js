// The games on offer, and adding, replacing and removing those that come from a file.

import { FaultList } from "../../components/faults.js";
import { contentOf, filePicker } from "../../components/files.js";
import { formDialog, NOTHING } from "../../components/forms.js";
import { api, send } from "../../shared/api.js";
import { button, download, h, toast, trying } from "../../shared/dom.js";
import { Refusal } from "../../shared/refusal.js";

const FILES = "/api/game-files";

/** @param {string} id */
const fileOf = (id) => `${FILES}/${encodeURIComponent(id)}`;

/**
 * @param {Api.Declaration[]} games
 * @param {Api.Schemas["AddedGame"][]} added
 * @param {{ start(id: string): void, redraw(): Promise<void> }} home
 */
export function gameList(games, added, { start, redraw }) {
  /** @param {{ id: string, title: string, trouble?: string, credit?: string, fingerprint?: string }} game */
  function row({ id, title, trouble, credit, fingerprint }) {
    const [name, own] = [title || id, added.some((each) => each.id === id)];
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const offer = (label, act) =>
      button(label, act, { class: "quiet", "aria-label": `${label} ${name}` });
    const about = trouble || [own && `Added as ${id}.`, credit].filter(Boolean).join(" ");
    const odds = {
      href: `/lab?${new URLSearchParams({ game: id })}`,
      "aria-label": `Odds of ${name}`,
    };
    return h(
      "li",
      h(
        "div",
        { class: "about" },
        h("b", name),
        h("small", { class: trouble && "trouble", title: about }, about),
      ),
      h(
        "div",
        { class: "acts" },
        (own || fingerprint) && offer("Download", () => trying(() => save(id))),
        own && offer("Remove", () => remove(id, name, redraw)),
        !trouble && [h("a", odds, "Odds"), offer("Play", () => start(id))],
      ),
    );
  }
  return h(
    "section",
    { class: "games", "aria-label": "Games" },
    h("h2", "Games"),
    h("ul", { class: "shelf" }, games.map(row), added.filter((each) => each.trouble).map(row)),
    h(
      "div",
      { class: "buttons" },
      button("Add a game", () => add(redraw)),
      button("Write a game", () => location.assign("/workshop?game")),
    ),
  );
}

/** @param {string} id */
const save = async (id) => download(`${id}.toml`, await (await send("GET", fileOf(id))).blob());

/**
 * It asks before it replaces a game of the same id.
 * @param {Blob} content
 * @param {() => Promise<void>} [redraw]
 */
export async function addGame(content, redraw) {
  /** @param {boolean} replace */
  async function upload(replace) {
    const { title } = await api("POST", `${FILES}?replace=${replace}`, content);
    await redraw?.();
    toast(`${title} is ${replace ? "replaced" : "added"}.`);
  }
  try {
    await upload(false);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    const help = `${error.message} Campaigns keep their own copies until you revise them.`;
    formDialog("Replace", help, NOTHING, "Replace", () => upload(true));
  }
}

/** @param {() => Promise<void>} redraw */
function add(redraw) {
  const faults = new FaultList();
  const file = filePicker("Game file", "To replace a game, add a file with the same id.", {
    accept: ".toml",
    required: true,
    onchange: () => faults.show(),
  });
  /** @param {File | undefined} chosen */
  async function submit(chosen) {
    if (!chosen) return;
    const content = await contentOf(chosen);
    try {
      await faults.watching(() => addGame(content, redraw));
    } catch (error) {
      file.input.value = ""; // The same file, once mended, would not count as a new choice.
      throw error;
    }
  }
  const fields = { ...file, element: h("div", { class: "stack" }, file.element, faults.element) };
  formDialog("Add a game", "It is kept beside your campaigns.", fields, "Add", submit);
}

/**
 * @param {string} id
 * @param {string} name
 * @param {() => Promise<void>} redraw
 */
function remove(id, name, redraw) {
  const help = `The file of ${name} is deleted. Campaigns that play it keep their own copies.`;
  formDialog("Remove", help, NOTHING, "Remove", async () => {
    await api("DELETE", fileOf(id));
    await redraw();
  });
}
