// What the Lab is asked about: a game as it is printed, a table of one's own or a campaign's rules.

import { entry } from "../../components/fields.js";
import { tablePicker, tablesIn } from "../../components/files.js";
import { formDialog } from "../../components/forms.js";
import { houseRules } from "../../components/rules.js";
import { api } from "../../shared/api.js";
import { button, h, problemLine, show, trying } from "../../shared/dom.js";
import { under } from "../../shared/records.js";
import { Refusal } from "../../shared/refusal.js";
import { designCalled, designNames, designsOf, keepDesign } from "./address.js";
import { optionGroup } from "./sweep.js";

/** @import { Design } from "./address.js" */
/** @typedef {Awaited<ReturnType<typeof subjectOf>>} Subject */

/**
 * The part of a request that says which rules are meant.
 * @param {string} [about] The name of a design, unless the game is as printed.
 */
export const meaning = (about) => (about ? { game: about, games: designsOf([about]) } : {});

/**
 * @param {Api.Declaration} printed
 * @param {string} about
 */
export async function subjectOf(printed, about) {
  const design = designCalled(about);
  if (about && !design) throw new Refusal(404, `This link has lost “${about}”. Open it again.`);
  const { declaration: game, rules } = design
    ? await described(design)
    : { declaration: printed, rules: {} };
  const forms = /** @type {Api.Schemas["LabForms"]} */ (
    await api("POST", `/api/odds/${game.id}/forms`, meaning(about), { patient: true })
  );
  return { about, game, forms, rules: houseRules(game, rules).read() };
}

/** @param {Design} design */
const described = (design) => api("POST", "/api/designs", design, { patient: true });

/**
 * @param {Subject} subject
 * @param {Api.Declaration[]} games Those that the server has. A campaign may play another.
 * @param {(game: string, about: string) => void} go
 * @param {() => void} pinPrinted
 */
export function subjectChooser({ about, game }, games, go, pinPrinted) {
  const isOffered = (/** @type {string} */ id) => games.some((each) => each.id === id);
  const { element, input } = entry({ name: "rules", kind: "choice", required: true }, {});
  const problem = problemLine();
  /** @type {Record<string, string>} Each campaign's name, by what it is called here. */
  let campaigns = {};
  /** @param {string[]} names */
  const group = (names) => Object.fromEntries(names.map((name) => [name, name]));
  function list() {
    show(
      input,
      isOffered(game.id) && h("option", { value: "" }, "As printed"),
      optionGroup(
        "Your own",
        group(designNames().filter((name) => !Object.hasOwn(campaigns, name))),
      ),
      optionGroup("Campaigns", group(Object.keys(campaigns))),
    );
    input.value = about;
  }
  /** @type {(name: string, design: Design) => Promise<void>} */
  async function open(name, design) {
    const { declaration } = await described(design);
    go(declaration.id, keepDesign(name, design));
  }
  async function choose() {
    const [name, campaign] = [input.value, under(campaigns, input.value)];
    input.value = about;
    if (name) await open(name, campaign ? { campaign } : (designCalled(name) ?? {}));
    else go(game.id, "");
  }
  async function upload() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    await open(chosen.name, { text: (await tablesIn(chosen)).text });
  }
  function bring() {
    const table = tablePicker(`${game.brings}: any roll table.`);
    const design = designCalled(about) ?? { game: game.id };
    formDialog("Bring a table", "", table, "Use it", async (brought) => {
      if (!table.name()) throw new Refusal(400, "Choose a table, or paste one.");
      await open(`${game.title} with ${table.name()}`, { ...design, ...(await brought) });
    });
  }
  /** @param {() => Promise<void>} work */
  const handler = (work) => async (/** @type {Event} */ event) => {
    event.stopPropagation(); // The question has not changed.
    await trying(work, problem);
    file.value = "";
  };
  const file = h("input", { type: "file", hidden: true, oninput: handler(upload) });
  input.addEventListener("input", handler(choose));
  list();
  trying(async () => {
    const ours = (await api("GET", "/api/campaigns")).filter(
      (each) => each.game && (each.game === game.id || !isOffered(each.game)),
    );
    campaigns = Object.fromEntries(ours.map(({ name }) => [`Campaign ${name}`, name]));
    list();
  }, problem);
  const links = h(
    "div",
    { class: "links" },
    game.brings && button("Bring a table", bring, { class: "link" }),
    button(`Open a ${game.fingerprint ? "game file" : "table"} of your own`, () => file.click(), {
      class: "link",
    }),
    about &&
      isOffered(game.id) &&
      button("Compare with the printed rules", pinPrinted, { class: "link" }),
  );
  element.append(links, file, problem);
  return element;
}
