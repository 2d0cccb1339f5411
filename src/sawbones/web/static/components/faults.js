// What is wrong with a game's file, all at once.

import { h, show } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { counted } from "../shared/words.js";

/** @param {Api.Fault} fault */
const item = ({ line, column, message, suggestion }) =>
  h("li", h("b", `Line ${line}, column ${column}`), ` ${message} `, h("em", suggestion));

export class FaultList {
  element = h("ol", { class: "fault-list", "aria-label": "Faults", tabindex: 0, hidden: true });

  /** @param {Api.Fault[]} faults */
  show(faults = []) {
    this.element.hidden = !faults.length;
    show(this.element, faults.map(item));
  }

  /**
   * Make a request. If it is refused for a file's faults, they are listed and the refusal is brief.
   * @template T
   * @param {() => Promise<T>} request
   */
  async watching(request) {
    this.show();
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal && error.faults.length)) throw error;
      this.show(error.faults);
      const found = counted(error.faults.length, "fault");
      throw new Refusal(400, `That file has ${found}. Mend it, and choose it again.`);
    }
  }
}
