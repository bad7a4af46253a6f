// Runs the transport of online play. The first message is its route, and the others are requests.

import startModule, { WorkerTransport } from "./iroh.js";

const TICK_MILLISECONDS = 16;

const started = startModule();
/** @type {WorkerTransport | undefined} */
let transport;

// An error in a promise does not reach the page by itself.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
addEventListener("message", async ({ data }) => {
  await started;
  if (data === "close") {
    transport?.free();
  } else if (transport) {
    transport.send(data);
  } else {
    const onEvent = (/** @type {Uint8Array} */ event) => postMessage(event);
    transport = new WorkerTransport(data, onEvent, () => close());
  }
});
setInterval(() => postMessage("tick"), TICK_MILLISECONDS);
