// Runs the package in Pyodide, away from the page, and answers the newest question one step at a time.

let newest = 0;

/** @returns {Promise<(request: string) => Iterable<string> & {destroy(): void}>} */
async function start() {
  const sources = fetch("python.json").then((response) => response.json());
  // These two modules are only in a built site.
  const modules = ["./pyodide.js", "./pyodide.asm.js"].map((name) => import(name));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules);
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule });
  for (const [path, text] of Object.entries(await sources)) {
    pyodide.FS.mkdirTree(`/app/${path.slice(0, path.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`/app/${path}`, text);
  }
  pyodide.runPython("import sys; sys.path.insert(0, '/app')");
  return pyodide.pyimport("bataille.web.answers").answer;
}

const started = start();
started.then(
  () => postMessage("up"),
  (error) => {
    console.error(error);
    postMessage("failed");
  },
);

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
    postMessage({ number, reply: { broken: true } });
  } finally {
    replies.destroy();
  }
};
