/** An error to show to the user. Any other is a fault in the page. */
export class Refusal extends Error {
  /**
   * @param {number} status As in HTTP, or 0 if no reply came.
   * @param {string} message
   * @param {Api.Fault[]} [faults] What is wrong with a game's file, if that is why.
   */
  constructor(status, message, faults = []) {
    super(message);
    this.status = status;
    this.faults = faults;
  }
}
