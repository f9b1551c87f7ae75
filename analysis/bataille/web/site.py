"""The static site: the page, this package, and Pyodide to run it in the browser."""

import hashlib
import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bataille.errors import BatailleError
from bataille.formats.catalogue import data_files
from bataille.saving import write_folder
from bataille.web.files import page_files
from bataille.web.to_order import ENDLESS_DEALS
from bataille.words.language import message

PYODIDE_VERSION = "314.0.7"
RECORD = "bataille-site.sha256"
_RUNTIME = {
    # Some hosts do not know that .mjs is JavaScript, and a browser then refuses to run it.
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
"""Pyodide's files, each with its name in the site."""
_LIBRARIES = "jinja2", "markupsafe"
_SOURCES = ".py", ".toml", ".jinja", ".css", ".js"
_NPM_SECONDS = 300


def write_site(folder: Path, pyodide: Path | None) -> None:
    """Nothing is written unless all of it can be. Without `pyodide`, npm fetches the runtime."""
    site = page_files("worker") | {"python.json": _python_sources(), "licences.txt": _licences()}
    site |= _runtime_in(pyodide) if pyodide else _runtime_from_npm()
    # A browser fetches the site again when the bytes of this script change.
    version = hashlib.sha256(b"".join(site[name] for name in sorted(site))).hexdigest()[:16]
    kept = json.dumps({"version": version, "files": sorted(site)})
    site["offline.js"] = f"const SITE = {kept};\n".encode() + site["offline.js"]
    write_folder(folder, site, RECORD, prune=True)


def _python_sources() -> bytes:
    """The text of each file by its path, which the worker writes out faster than Python could unzip it."""
    sources = dict(source for package in ("bataille", *_LIBRARIES) for source in _sources_of(package))
    for path in *data_files(), ENDLESS_DEALS:
        name = path.relative_to(ENDLESS_DEALS.parents[1]).as_posix()
        sources[f"bataille/data/{name}"] = path.read_text("utf-8")
    return json.dumps(sources, ensure_ascii=False, sort_keys=True).encode()


def _sources_of(package: str) -> Iterator[tuple[str, str]]:
    root = Path(str(files(package)))
    for path in root.rglob("*"):
        if path.suffix in _SOURCES:
            yield f"{package}/{path.relative_to(root).as_posix()}", path.read_text("utf-8")


def _licences() -> bytes:
    notices = []
    for package in map(distribution, ("bataille", *_LIBRARIES)):
        texts = (file.read_text("utf-8") for file in package.files or () if file.name.startswith("LICENSE"))
        notices.append("\n\n".join([f"{package.name} {package.version} (in python.json)", *texts]))
    notices.append((files(__package__) / "pyodide-licences.txt").read_text("utf-8"))
    # Without the byte-order mark, a browser would have to guess the encoding.
    return "\n\n".join(notices).encode("utf-8-sig")


def _runtime_in(folder: Path) -> dict[str, bytes]:
    for name in _RUNTIME:
        if not (folder / name).is_file():
            raise BatailleError(message("app.not_pyodide", folder=folder, name=name, version=PYODIDE_VERSION))
    return {ours: (folder / name).read_bytes() for name, ours in _RUNTIME.items()}


def _runtime_from_npm() -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        return _runtime_in(fetch_pyodide(Path(scratch)))


def fetch_pyodide(scratch: Path) -> Path:
    """Unpack the pinned runtime in an empty folder, and return that."""
    if not (npm := shutil.which("npm")):
        raise BatailleError(message("app.no_npm", version=PYODIDE_VERSION))
    command = [npm, "pack", f"pyodide@{PYODIDE_VERSION}", "--loglevel=error"]
    try:
        subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=_NPM_SECONDS)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        cause = said.partition("\n")[0] or str(error)
        raise BatailleError(message("app.npm_failed", cause=cause, version=PYODIDE_VERSION)) from None
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for name in _RUNTIME:
            if packed := archive.extractfile(f"package/{name}"):
                (scratch / name).write_bytes(packed.read())
    return scratch
