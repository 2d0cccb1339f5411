// Requests of which only the latest matters.

/** Hanging up stops the server's worker, and a new one takes longer to start than most jobs do. */
const GRACE = 2000;

export class Latest {
  overtake = () => {};

  /** `overtaken` is aborted as soon as there is a later request, and `signal` a little after. */
  next() {
    this.overtake();
    const [interest, connection] = [new AbortController(), new AbortController()];
    this.overtake = () => {
      interest.abort();
      setTimeout(() => connection.abort(), GRACE);
    };
    return { overtaken: interest.signal, signal: connection.signal };
  }
}
