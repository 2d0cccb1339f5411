// The Lab: a game's odds question, answered as it is typed, beside the questions that are pinned.

import { page } from "../components/frame.js";
import { address, api } from "../shared/api.js";
import { button, h, problemLine, show, trying } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { link, saved } from "./lab/address.js";
import { answerView, headlineView, isComparison } from "./lab/answer.js";
import { questionForm } from "./lab/form.js";
import { alone, differences, differs, together } from "./lab/pins.js";
import { answer, charted, headlineFirst, proof, save } from "./lab/requests.js";
import { subjectChooser, subjectOf } from "./lab/subject.js";

/** @import { Asked, Pin } from "./lab/pins.js" */
/** @import { Enquiry } from "./lab/requests.js" */

const MOST_PINS = 3;

const tabs = h("nav", { class: "tabs", "aria-label": "Games" });
const results = h("div", { class: "stack" });
const problem = problemLine();
const working = h("span", { class: "muted", role: "status" });
const pinList = h("div", { class: "pins" });
const downloads = ["CSV", "SVG"].map((format) =>
  button(`Download ${format}`, () =>
    trying(async () => shown && save(shown, format.toLowerCase()), problem),
  ),
);

/** @type {Api.Declaration[]} */
let games;
/** @type {import("./lab/subject.js").Subject} */
let subject;
/** @type {ReturnType<typeof questionForm>} */
let form;
/** @type {Enquiry | null} What is behind the figures on the screen, unless they are out of date. */
let shown = null;
/** @type {Pin[]} */
let pins;
let chart = address.get("chart") ?? "";
let asking = new AbortController();
let timer = 0;

export async function open() {
  games = await api("GET", "/api/games");
  // Unless one is named, the Lab opens on a game that can answer with nothing filled in.
  const simplest = games.find(({ question }) => question?.fields.every((field) => !field.required));
  const printed = games.find(({ id }) => id === (address.get("game") ?? simplest?.id)) ?? games[0];
  const own = await trying(() => subjectOf(printed, address.get("about") ?? ""));
  subject = own ?? (await subjectOf(printed, ""));
  pins = saved("pins", /** @type {Pin[]} */ ([]))
    .filter((pin) => pin?.question && pin.rules)
    .map(({ game = printed.id, about = "", question, rules }) => ({ game, about, question, rules }))
    .filter(({ game }) => [subject.game, ...games].some(({ id }) => id === game)) // It becomes part of a route.
    .slice(0, MOST_PINS);
  const pinPrinted = () => pin({ ...asked(), about: "" });
  form = questionForm(subject, subjectChooser(subject, games, go, pinPrinted), () => {
    clearTimeout(timer);
    timer = setTimeout(ask, 200);
  });
  const pinning = button("Pin to compare", () => pin(asked()));
  page(
    "Lab",
    h(
      "main",
      { class: "bench lab" },
      h("div", { class: "heading" }, h("h1", "Lab", h("small", "Ask a game for its odds.")), tabs),
      form.element,
      h(
        "section",
        { class: "panel stack", "aria-label": "Answer" },
        h("div", { class: "row" }, pinning, downloads, working),
        problem,
        pinList,
        results,
      ),
    ),
  );
  matchMedia("(width < 600px)").addEventListener("change", ask); // Charts are drawn to fit.
  await ask();
}

/** @returns {Asked} */
const asked = () => ({ game: subject.game.id, about: subject.about, ...form.read() });

/** @type {(game: string, about: string) => void} The question comes along if the game is the same. */
const go = (game, about) =>
  location.assign(link({ ...(game === subject.game.id && asked()), game, about, rules: {}, pins }));

/** @param {string} figure */
function onchart(figure) {
  chart = figure;
  ask();
}

/** Answers the form, then the pins. Resolves to whether the form was answered. */
async function ask() {
  clearTimeout(timer);
  const [now, layout] = [asked(), { fractions: form.fractions(), chart }];
  history.replaceState(null, "", link({ ...now, pins }, layout));
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  working.textContent = "Working…";
  showing(null);
  listPins(now);
  let answered = false;
  await trying(async () => {
    const whole = { ...alone(now, now.sweep), ...layout };
    if ("play" in now.question) await proofread(whole, signal);
    const [found, enquiry] = await headlineFirst(whole, signal, (headline) => {
      show(results, headlineView(headline));
      results.classList.remove("stale");
    });
    answered = true;
    show(results, answerView(found, onchart));
    showing(enquiry);
    if (pins.length) await askPins(now, whole, found, signal);
  }, problem);
  if (!signal.aborted) working.textContent = "";
  return answered;
}

/**
 * Marks each slip beside its line, and refuses to go on while there is one.
 * @param {Enquiry} enquiry
 * @param {AbortSignal} signal
 */
async function proofread(enquiry, signal) {
  const found = await proof(enquiry, signal);
  form.proofread(found);
  if (!found.slips.length) throw new Refusal(400, "Add a line of commands to play.");
  if (found.slips.some(Boolean)) throw new Refusal(400, "Mend the line that is marked.");
}

/**
 * Each pin is asked alone, so that one which is refused spoils nothing else.
 * @param {Asked} now
 * @param {Enquiry} enquiry
 * @param {Api.Page} found
 * @param {AbortSignal} signal
 */
async function askPins(now, enquiry, found, signal) {
  const tried = await Promise.allSettled(
    pins.map((pin) => answer({ ...enquiry, ...alone(pin, now.sweep), chart: "" }, signal)),
  );
  signal.throwIfAborted();
  listPins(now, tried);
  const pinned = tried.flatMap((each, i) =>
    each.status === "fulfilled" && differs(pins[i], now) ? { ...each.value, number: i + 1 } : [],
  );
  if (!pinned.length) return;
  const sound = pinned.map(({ number }) => pins[number - 1]);
  const all = { ...enquiry, ...together(now, sound) };
  if ([found, ...pinned].some(isComparison)) {
    const [comparison, answered] = await charted(all, signal);
    show(results, answerView(comparison, onchart));
    showing(answered);
  } else {
    const detailed = { ...all, body: { ...all.body, detail: true }, chart: "" };
    show(results, answerView(found, onchart, pinned, await answer(detailed, signal)));
    showing(detailed);
  }
}

/**
 * The list needs no answer, so any pin can always be taken out. Pins come along to another game.
 * @param {Asked} now
 * @param {PromiseSettledResult<Api.Page>[]} tried
 */
function listPins(now, tried = []) {
  const items = pins.map((pin, i) => {
    const [name, outcome] = [`Pin ${i + 1}`, tried.at(i)];
    const out = button(`Unpin ${i + 1}`, () => unpin(pin), { class: "link" });
    return [
      h("p", `${name}: ${differences(pin, now, games)} `, out),
      outcome?.status === "rejected" &&
        h("p", { class: "remark" }, `${name} is left out. ${outcome.reason.message}`),
    ];
  });
  show(pinList, items);
  show(
    tabs,
    games.map(({ id, title }) =>
      h("a", { href: link({ game: id, pins }), "aria-current": id === now.game && "page" }, title),
    ),
  );
}

/** @param {Pin} wanted */
async function pin({ game, about, question, rules }) {
  const [before, pinned] = [pins, { game, about, question, rules }];
  if (pins.some((each) => JSON.stringify(each) === JSON.stringify(pinned))) return;
  // Pinned at once, since the form may change before a slow answer comes.
  pins = [...pins, pinned].slice(-MOST_PINS);
  const answered = ask();
  const { signal } = asking;
  if ((await answered) || signal.aborted) return;
  pins = before;
  await ask();
  problem.prepend("That was not pinned. ");
}

/** @param {Pin} pin */
function unpin(pin) {
  pins = pins.filter((each) => each !== pin);
  return ask();
}

/** @param {Enquiry | null} enquiry */
function showing(enquiry) {
  shown = enquiry;
  results.classList.toggle("stale", !enquiry);
  for (const each of downloads) each.disabled = !enquiry;
}
