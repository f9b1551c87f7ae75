// The line to the package's `answer`: over HTTP to the local server, or by messages to a worker.
import { setup } from "./setup.js";

/** @typedef {(request: string, hear: (reply: Reply) => void, signal: AbortSignal) => void} Line */

let isUp = setup.engine === "server";
let latest = new AbortController();

/** @type {Line} */
async function askServer(request, hear, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("ask", { method: "POST", body: request, headers, signal });
    if (!response.ok || !response.body) return hear({ broken: "answer" });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    let isWhole = false;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop() ?? "";
      isWhole = lines.includes("");
      for (const line of lines.filter(Boolean)) hear(JSON.parse(line));
    }
    hear(isWhole ? { done: true } : { broken: "answer" });
  } catch {
    hear({ broken: "answer" });
  }
}

/** @param {boolean} afresh Whether to pass over the browser's copies of the files, which may be bad ones. */
const newWorker = (afresh = false) => new Worker(afresh ? "worker.js?afresh" : "worker.js", { type: "module" });

/** @param {Worker} worker @returns {Line} */
function lineTo(worker) {
  /** @type {(reply: Reply) => void} */
  let hearLatest = () => {};
  let number = 0;
  /** Why the worker has not started. A download that stalled may yet come through. @type {Reply["broken"]} */
  let broken;
  const fail = (/** @type {Reply["broken"]} */ cause) => hearLatest({ broken: (broken ??= cause) });
  worker.onerror = () => fail("download");
  worker.onmessage = ({ data }) => {
    if (data.failed) fail(data.failed);
    else if (data === "up") {
      [isUp, broken] = [true, undefined];
      hearLatest({});
      // By now the browser has the large files, so keeping them for good downloads nothing twice.
      navigator.serviceWorker?.register("offline.js").catch(console.warn);
    } else if (data.number === number) hearLatest(data.reply);
  };
  return (request, hear, signal) => {
    hearLatest = hear;
    worker.postMessage({ number: ++number, request });
    signal.onabort = () => worker.postMessage({ number: ++number });
    if (broken) hear({ broken });
  };
}

/** Work that cannot pause gets a worker of its own, which a newer question ends.
 * @type {Line} */
function askSpareWorker(request, hear, signal) {
  const worker = newWorker();
  signal.addEventListener("abort", () => worker.terminate());
  const hearToTheEnd = (/** @type {Reply} */ reply) => {
    if (reply.done || reply.broken) worker.terminate();
    hear(reply);
  };
  lineTo(worker)(request, hearToTheEnd, signal);
}

let mainWorker = isUp ? null : newWorker();
let line = mainWorker ? lineTo(mainWorker) : askServer;
const longLine = mainWorker ? askSpareWorker : askServer;

export function restart() {
  if (!mainWorker) return;
  mainWorker.terminate();
  mainWorker = newWorker(!isUp);
  [line, isUp] = [lineTo(mainWorker), false];
}

export const engineIsUp = () => isUp;

/** Drops the question under way, of which no more is heard. */
export const hangUp = () => latest.abort();

/** @param {Question} question @param {(reply: Reply) => void} hear */
export function ask(question, hear) {
  hangUp();
  const { signal } = (latest = new AbortController());
  const hearLatest = (/** @type {Reply} */ reply) => signal.aborted || hear(reply);
  let goesFurther = false;
  let hasStepper = false;
  // The person may be using the first stepper, so a second is dropped.
  const hearFurther = (/** @type {Reply} */ reply) => (hasStepper && reply.stepper) || hearLatest(reply);
  const hearFirst = (/** @type {Reply} */ reply) => {
    goesFurther ||= Boolean(reply.further);
    hasStepper ||= Boolean(reply.stepper);
    if (!reply.done || !goesFurther || signal.aborted) hearLatest(reply);
    else longLine(JSON.stringify({ ...question, further: true }), hearFurther, signal);
  };
  line(JSON.stringify(question), hearFirst, signal);
}
