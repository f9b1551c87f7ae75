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
    if (!response.ok || !response.body) return hear({ broken: true });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    let isWhole = false;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop() ?? "";
      isWhole = lines.includes("");
      for (const line of lines.filter(Boolean)) hear(JSON.parse(line));
    }
    hear(isWhole ? { done: true } : { broken: true });
  } catch {
    hear({ broken: true });
  }
}

const newWorker = () => new Worker("worker.js", { type: "module" });

/** @param {Worker} worker @returns {Line} */
function lineTo(worker) {
  /** @type {(reply: Reply) => void} */
  let hearLatest = () => {};
  let number = 0;
  let hasFailed = false;
  const fail = () => {
    hasFailed = true;
    hearLatest({ broken: true });
  };
  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (data === "failed") fail();
    else if (data === "up") {
      isUp = true;
      hearLatest({});
      // By now the browser has the large files, so keeping them for good downloads nothing twice.
      navigator.serviceWorker?.register("offline.js").catch(console.warn);
    } else if (data.number === number) hearLatest(data.reply);
  };
  return (request, hear, signal) => {
    hearLatest = hear;
    if (hasFailed) return fail();
    worker.postMessage({ number: ++number, request });
    signal.onabort = () => worker.postMessage({ number: ++number });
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

const [line, longLine] = isUp ? [askServer, askServer] : [lineTo(newWorker()), askSpareWorker];

export const engineIsUp = () => isUp;

/** Drops the question under way, of which no more is heard. */
export const hangUp = () => latest.abort();

/** @param {Question} question @param {(reply: Reply) => void} hear */
export function ask(question, hear) {
  hangUp();
  const { signal } = (latest = new AbortController());
  const hearLatest = (/** @type {Reply} */ reply) => signal.aborted || hear(reply);
  let goesFurther = false;
  const hearFirst = (/** @type {Reply} */ reply) => {
    goesFurther ||= Boolean(reply.further);
    if (!reply.done || !goesFurther || signal.aborted) hearLatest(reply);
    else longLine(JSON.stringify({ ...question, further: true }), hearLatest, signal);
  };
  line(JSON.stringify(question), hearFirst, signal);
}
