// Shows the message in index.html as soon as a script fails. It is not a module, so that it runs from a file too.
addEventListener(
  "error",
  function () {
    document.documentElement.className = location.protocol === "file:" ? "failed file" : "failed";
  },
  true,
);
