// A player's phone: their own character, and nothing else.

import { openAction } from "./actions.js";
import { api, campaign, watch } from "./api.js";
import { card, isOut } from "./card.js";
import { reopen, showDialogues } from "./dialogue.js";
import { button, empty, h, show } from "./dom.js";
import { page } from "./frame.js";
import { showRules } from "./rules.js";
import { story } from "./story.js";
import { clockFace, label } from "./words.js";

const main = h("main", { class: "narrow stack" });
const latest = h("p", { class: "unseen", "aria-live": "polite" });
let game;

export async function open() {
  game = await api("GET", `${campaign}/game`);
  page("Player", main);
  document.body.append(latest);
  watch(update, (error) => {
    main.querySelector(".remark.trouble")?.remove();
    if (error.status === 401)
      show(main, empty("h1", "This link no longer works", "Ask your GM for a new one."));
    else main.prepend(h("p", { class: "remark trouble" }, `Not live. ${error.message}`));
  });
}

function update({ character, clock, story: told, dialogues }) {
  showDialogues(dialogues, character?.status.id);
  if (!character)
    return show(main, empty("h1", "Out of sight", "Your character is not at the table just now."));
  const { id, name } = character.status;
  document.title = `${name} · Sawbones`;
  const mine = isOut(character.status)
    ? []
    : game.actions.filter((action) => action.role === "player");
  const opener = (action) =>
    button(label(action.command), () =>
      openAction(game, action, character.card.offers, { who: name }),
    );
  const controls = h(
    "footer",
    { class: "row" },
    mine.map(opener),
    button("Rules", () => showRules(game)),
  );
  show(
    main,
    h("p", { class: "clock" }, clockFace(clock)),
    dialogues.map((each) =>
      h(
        "p",
        { class: "remark" },
        `${each.prompt.text} `,
        button("Answer", () => reopen(each, id), { class: "link" }),
      ),
    ),
    card(character, { controls, open: main.querySelector(".sheet")?.open }),
    h(
      "section",
      { class: "panel" },
      h("h2", "Your story"),
      story(told.map((lines) => ({ lines }))),
    ),
  );
  latest.textContent = (told.at(-1) ?? []).map((line) => line.text).join(" ");
}
