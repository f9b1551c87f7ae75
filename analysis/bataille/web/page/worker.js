// Runs the package in Pyodide, away from the page, and answers the newest question one step at a time.

const SILENCE_MS = 6000;
const SLOWEST_IMPORT_MS = 45_000;
const EMPTY_WASM = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

let newest = 0;

/** @typedef {"download" | "type" | "start" | "wasm"} Cause */

/** @param {Cause} cause */
const fail = (cause) => postMessage({ failed: cause });

/** When its WebAssembly does not come or does not run, Pyodide only logs, and waits for ever.
 * So the two functions that it calls are wrapped in ones that report. */
function watchPyodide() {
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  let [underWay, silence] = [0, 0];
  const heard = () => {
    clearTimeout(silence);
    if (underWay) silence = setTimeout(fail, SILENCE_MS, "download");
  };
  const follow = async (/** @type {Promise<Response>} */ coming) => {
    const copy = (await coming).clone();
    if (!copy.ok) return fail("download");
    if (copy.url.endsWith(".wasm") && copy.headers.get("Content-Type") !== "application/wasm") return fail("type");
    await copy.body?.pipeTo(new WritableStream({ write: heard }));
  };
  self.fetch = (url, options) => {
    const coming = plainFetch(url, { ...options, cache: location.search ? "reload" : "default" });
    underWay++;
    heard();
    follow(coming).catch(() => fail("download")).finally(() => (underWay--, heard()));
    return coming;
  };
  WebAssembly.instantiateStreaming = (response, imports) =>
    instantiate(response, imports).catch((error) => {
      // A TypeError is the download's, which has been reported.
      if (!(error instanceof TypeError)) fail("start");
      throw error;
    });
}

/** Reports that cause if the step fails. @template T @param {Cause} cause @param {() => Promise<T>} step */
async function orFail(cause, step) {
  try {
    return await step();
  } catch (error) {
    fail(cause);
    throw error;
  }
}

/** @returns {Promise<(request: string) => Iterable<string> & {destroy(): void}>} */
async function start() {
  await orFail("wasm", () => WebAssembly.compile(EMPTY_WASM));
  watchPyodide();
  const sources = fetch("python.json").then((response) => response.json());
  // These two modules are only in a built site. An import shows no progress, so it is given longer.
  const late = setTimeout(fail, SLOWEST_IMPORT_MS, "download");
  const imported = () => Promise.all(["./pyodide.js", "./pyodide.asm.js"].map((name) => import(name)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await orFail("download", imported);
  clearTimeout(late);
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule });
  for (const [path, text] of Object.entries(await sources)) {
    pyodide.FS.mkdirTree(`/app/${path.slice(0, path.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`/app/${path}`, text);
  }
  pyodide.runPython("import sys; sys.path.insert(0, '/app')");
  return pyodide.pyimport("bataille.web.answers").answer;
}

const started = orFail("start", start);
started.then(() => postMessage("up"), console.error);

/** Lets any newer question in. A timer would do, but browsers slow those down in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}

onmessage = async ({ data: { number, request } }) => {
  newest = number;
  const answer = await started;
  await pause();
  if (number !== newest || !request) return;
  const replies = answer(request);
  try {
    for (const reply of replies) {
      postMessage({ number, reply: JSON.parse(reply) });
      await pause();
      if (number !== newest) return;
    }
    postMessage({ number, reply: { done: true } });
  } catch (error) {
    console.error(error);
    postMessage({ number, reply: { broken: "answer" } });
  } finally {
    replies.destroy();
  }
};
