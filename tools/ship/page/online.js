// Starts the worker that holds the connections of online play. Nothing of it is fetched before that.
//
// A worker's timers keep their pace in a hidden tab, and the page's own policy can go on forbidding
// requests to other origins.

/** The game's end of one worker. Requests and events are bytes that only the Rust code reads. */
export class OnlineWorker {
  static openCount = 0;
  #worker = new Worker(new URL("online_worker.js", import.meta.url), { type: "module" });
  /** @type {Uint8Array[]} */
  #events = [];

  /**
   * @param {Uint8Array} route
   * @param {Uint8Array} failure The event that reports that the worker has failed.
   * @param {() => void} runHiddenFrame
   */
  constructor(route, failure, runHiddenFrame) {
    const failureEvent = failure.slice();
    this.#worker.onerror = () => this.#events.push(failureEvent);
    this.#worker.onmessage = ({ data }) => {
      if (data !== "tick") {
        this.#events.push(data);
      } else if (document.hidden) {
        runHiddenFrame();
      }
    };
    this.send(route);
    OnlineWorker.openCount += 1;
  }

  /** @param {Uint8Array} request It is copied, since it is a view of the game's whole memory. */
  send(request) {
    this.#worker.postMessage(request.slice());
  }

  receive() {
    return this.#events.shift();
  }

  close() {
    OnlineWorker.openCount -= 1;
    this.#worker.onmessage = null;
    this.#worker.postMessage("close");
  }
}
