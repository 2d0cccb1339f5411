// Moving a running campaign to a revised file, or another table: first what would change.

import { api, campaign, send } from "../shared/api.js";
import { button, download, h, show, trying } from "../shared/dom.js";
import { post } from "../shared/outbox.js";
import { Refusal } from "../shared/refusal.js";
import { FaultList } from "./faults.js";
import { entry } from "./fields.js";
import { filePicker, tablePicker, textOf } from "./files.js";
import { formDialog } from "./forms.js";

const [SAME, FILE, OFFERED] = ["same", "file", "offered"];

/** @param {Api.Declaration} game */
export async function revise(game) {
  const offered = (await api("GET", "/api/games")).find(
    ({ id, fingerprint }) => id === game.id && fingerprint && fingerprint !== game.fingerprint,
  );
  const source = entry(
    { name: "rules", kind: "choice", required: true },
    {
      ...(offered && { [OFFERED]: `${offered.title}, as new campaigns now have it` }),
      [FILE]: "From a file",
      ...(game.brings && { [SAME]: "As they are, with another table" }),
    },
  );
  const faults = new FaultList();
  const file = filePicker("Game file", "", { accept: ".toml", onchange: () => faults.show() });
  const table = game.brings
    ? tablePicker(`${game.brings}. Leave it empty to keep what you have.`)
    : null;
  const choose = () => (file.element.hidden = source.read() !== FILE);
  source.input.addEventListener("change", choose);
  source.element.hidden = !offered && !table;
  choose();
  async function propose() {
    const [chosen, brought] = [file.read(), await table?.read()];
    if (source.read() === FILE && !chosen && !brought?.table)
      throw new Refusal(400, "Choose a game file.");
    if (source.read() === SAME && !brought?.table) throw new Refusal(400, "Choose a table.");
    const wanted = {
      ...(source.read() === OFFERED && { game: game.id }),
      ...(source.read() === FILE && chosen && { text: await textOf(chosen) }),
      ...brought,
    };
    review(wanted, await faults.watching(() => proposal(wanted)));
  }
  const own = button("Download this campaign's file", () => trying(() => save(game)), {
    class: "link",
  });
  const parts = [source.element, file.element, faults.element, table?.element, h("p", own)];
  const fields = { element: h("div", { class: "stack" }, parts), read() {} };
  const help = `This campaign has its own copy of ${game.title}. You will see what would change.`;
  formDialog("Revise the game", help, fields, "Preview", propose);
}

/** @param {object} wanted */
const proposal = (wanted) => api("POST", `${campaign}/proposal`, wanted, { patient: true });

/**
 * Once it is agreed, the live view brings the new game, and every page loads afresh for it.
 * @param {object} wanted
 * @param {Api.Schemas["Proposal"]} proposed
 */
function review(wanted, proposed) {
  const changes = h("ul", { class: "told changes", "aria-label": "Changes", tabindex: 0 });
  const list = () =>
    show(
      changes,
      proposed.changes.map(({ text }) => h("li", text)),
    );
  async function agree() {
    const body = { ...wanted, revision: proposed.revision };
    try {
      await post("revise", () => ({ path: `${campaign}/revise`, body }), proposed.revision);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      proposed = await proposal(wanted);
      list();
      throw new Refusal(409, "Play has moved on. This is what would change now.");
    }
  }
  list();
  const fields = { element: changes, read() {} };
  formDialog("What would change", "Undo takes it back.", fields, "Go ahead", agree);
}

/** @param {Api.Declaration} game */
async function save({ id }) {
  download(`${id}.toml`, await (await send("GET", `${campaign}/game-file`)).blob());
}
