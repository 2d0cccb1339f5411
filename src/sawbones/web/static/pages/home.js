// The campaigns, with making, renaming and putting them away, above the games.

import { entry } from "../components/fields.js";
import { tablePicker } from "../components/files.js";
import { formDialog, NOTHING } from "../components/forms.js";
import { page } from "../components/frame.js";
import { houseRules } from "../components/rules.js";
import { api } from "../shared/api.js";
import { button, empty, h, show } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { gameList } from "./home/games.js";

/** @param {string} name */
export const tableOf = (name) => `/table?${new URLSearchParams({ campaign: name })}`;

/** @type {Api.Field} */
export const NAME = {
  name: "name",
  kind: "text",
  required: true,
  help: "What you call the campaign.",
};

/**
 * The server checks a name, but these would change the address before it could.
 * @param {string} name
 * @returns {`/api/campaigns/${string}`}
 */
export function campaignAt(name) {
  if (/\/|^\.*$/.test(name)) throw new Refusal(400, "A name cannot hold a slash or be only dots.");
  return `/api/campaigns/${encodeURIComponent(name)}`;
}

export async function open() {
  const [games, added, campaigns, away] = await Promise.all([
    api("GET", "/api/games"),
    api("GET", "/api/game-files"),
    api("GET", "/api/campaigns"),
    api("GET", "/api/put-away"),
  ]);
  /** @param {Api.Listing} each */
  const inPlay = (each) => row(each, { Rename: rename, "Put away": putAway }, !each.trouble);
  /** @param {Api.Listing} each */
  const shelved = (each) => row(each, { "Bring back": bringBack });
  page(
    "Campaigns",
    h(
      "main",
      { class: "narrow" },
      h("h1", "Campaigns"),
      campaigns.length
        ? h("ul", { class: "shelf" }, campaigns.map(inPlay))
        : empty(
            "h2",
            "No campaigns yet",
            "Start one, add your party, and Sawbones keeps track of every wound.",
          ),
      h(
        "div",
        { class: "buttons" },
        button("New campaign", () => create(games), { class: "primary" }),
        button("Import", restore),
      ),
      away.length > 0 &&
        h(
          "details",
          { class: "put-away" },
          h("summary", `Put away (${away.length})`),
          h("ul", { class: "shelf" }, away.map(shelved)),
        ),
      gameList(games, added, { start: (id) => create(games, id), redraw: open }),
    ),
  );
}

/**
 * @param {Api.Listing} listing
 * @param {Record<string, (name: string) => void>} actions
 */
function row({ name, title, trouble }, actions, opens = false) {
  const words = [h("b", name), h("span", { class: trouble ? "trouble" : null }, trouble || title)];
  /** @param {[string, (name: string) => void]} action */
  const offer = ([label, act]) =>
    button(label, () => act(name), { class: "quiet", "aria-label": `${label} ${name}` });
  return h(
    "li",
    h(opens ? "a" : "div", { class: "about", href: opens && tableOf(name) }, words),
    h("div", { class: "acts" }, Object.entries(actions).map(offer)),
  );
}

/**
 * @param {string} verb
 * @param {string} help
 * @param {string} name
 * @param {string} path
 */
function askName(verb, help, name, path) {
  const field = entry(NAME);
  field.input.value = name;
  formDialog(verb, help, field, verb, async (chosen) => {
    if (chosen !== name || !path.endsWith("/rename")) await api("POST", path, { name: chosen });
    await open();
  });
}

/** @param {string} name */
function rename(name) {
  const help = "Players' links hold the old name, so show them their links again afterwards.";
  askName("Rename", help, name, `${campaignAt(name)}/rename`);
}

/** @param {string} name */
function putAway(name) {
  const help = `Nothing in ${name} is deleted. Players' links stop working until you bring it back.`;
  formDialog("Put away", help, NOTHING, "Put away", async () => {
    await api("POST", `${campaignAt(name)}/put-away`);
    await open();
  });
}

/** @param {string} name */
function bringBack(name) {
  const help = "Under the same name, players' links work again.";
  askName("Bring back", help, name, `/api/put-away/${encodeURIComponent(name)}/bring-back`);
}

/**
 * @param {Api.Declaration[]} games
 * @param {string} [id] The one to begin with.
 */
function create(games, id) {
  const name = entry(NAME);
  /** @param {Api.Declaration} game */
  const called = ({ id, title }) =>
    games.some((each) => each.title === title && each.id !== id) ? `${title} (${id})` : title;
  const game = entry(
    { name: "game", kind: "text", required: true, help: "A campaign plays one game." },
    Object.fromEntries(games.map((each) => [each.id, called(each)])),
    id,
  );
  const particular = h("div", { class: "stack" });
  /** @type {ReturnType<typeof houseRules>} */
  let rules;
  const picker = tablePicker("Your own table of injuries, if you have one.");
  /** @type {typeof picker | null} */
  let table;
  function choose() {
    const chosen = games.find((each) => each.id === game.read()) ?? games[0];
    const { open = false } = particular.querySelector("details") ?? {};
    rules = houseRules(chosen);
    table = chosen.brings ? picker : null;
    const switches = h("details", { open }, h("summary", "House rules"), rules.element);
    show(particular, table?.element, chosen.switches.length > 0 && switches);
  }
  game.input.addEventListener("change", choose);
  choose();
  const element = h("div", { class: "stack" }, name.element, game.element, particular);
  const read = () => ({ name: name.read(), game: game.read(), rules: rules.read(true) });
  formDialog(
    "New campaign",
    "House rules can be changed later.",
    { element, read },
    "Start",
    async (given) => {
      const body = { ...given, ...(await table?.read()) };
      location.assign(tableOf((await api("POST", "/api/campaigns", body)).name));
    },
  );
}

function restore() {
  const name = entry(NAME);
  const suggest = () => (name.input.value ||= file.files?.[0]?.name.replace(/\.json$/i, "") ?? "");
  /** @type {HTMLInputElement} */
  const file = h("input", { type: "file", accept: ".json", required: true, onchange: suggest });
  const element = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, "Exported file", file),
    name.element,
  );
  formDialog(
    "Import",
    "This makes a new campaign, with its whole history.",
    { element, read: name.read },
    "Import",
    async (chosen) => {
      await api("POST", `${campaignAt(chosen)}/import`, file.files?.[0]);
      location.assign(tableOf(chosen));
    },
  );
}
