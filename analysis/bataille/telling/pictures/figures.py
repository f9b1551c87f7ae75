"""Pictures that give the same bytes on every run. matplotlib loads only when one is drawn."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bataille.errors import BatailleError
from bataille.saving import replacing, writable_file
from bataille.words.language import message

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SEAT_COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"),
    *("#56b4e9", "#6a3d9a", "#8c564b", "#999933", "#444444"),
)
"""A colour for each seat. The first six are Okabe and Ito's, which colour-blind readers tell apart."""
_UNSTAMPED: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": {"Creator": None, "Date": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}


def picture_path(path: str | os.PathLike[str]) -> Path:
    """Refuse, before any long work, a path that no picture can be saved to."""
    target = Path(path)
    if _format_of(target) not in _UNSTAMPED:
        raise BatailleError(message("saving.not_a_picture", path=target))
    return writable_file(target)


@contextmanager
def figure(width: float = 8, height: float = 4.5) -> Iterator["Figure"]:
    """An empty figure, sized in inches. Draw on it and save it inside the block, where the style holds."""
    from matplotlib.figure import Figure

    with _style():
        yield Figure(figsize=(width, height), layout="constrained")


def caption(drawn: "Figure", lines: Iterable[str]) -> None:
    drawn.supxlabel("\n".join(lines), fontsize=8, wrap=True)


def can_write(text: str) -> bool:
    """Whether the text can be drawn. Adds the installed fonts that it needs, so call it inside `figure`."""
    from matplotlib import font_manager, rcParams

    def lacking(font: str, letters: set[str]) -> set[str]:
        known = font_manager.get_font(font).get_charmap()
        return {letter for letter in letters if ord(letter) not in known}

    missing = lacking(font_manager.findfont("DejaVu Sans"), set(text))
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.fname):
        # "Last Resort" has a placeholder for every letter.
        usable = missing and not font.name.startswith("Last Resort") and Path(font.fname).exists()
        if usable and (still := lacking(font.fname, missing)) != missing:
            rcParams["font.family"], missing = [*rcParams["font.family"], font.name], still
    return not missing


def save(drawn: "Figure", path: str | os.PathLike[str]) -> None:
    target = picture_path(path)
    with replacing(target) as draft:
        draft.write_bytes(picture_bytes(drawn, _format_of(target)))


def picture_bytes(drawn: "Figure", picture_format: str) -> bytes:
    written = io.BytesIO()
    drawn.savefig(written, format=picture_format, metadata=_UNSTAMPED[picture_format])
    return written.getvalue()


def small_png(drawn: "Figure") -> bytes:
    """A plot for a report. A palette of few colours makes it several times lighter."""
    from PIL import Image

    drawn.savefig(sharp := io.BytesIO(), format="png", dpi=220)
    full = Image.open(sharp).convert("RGB")
    few_colours = full.quantize(32, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few_colours.save(written := io.BytesIO(), "png")
    return written.getvalue()


def _format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _style() -> AbstractContextManager[None]:
    """matplotlib's defaults and ours, whatever the user's own settings are."""
    from matplotlib import style
    from matplotlib.rcsetup import cycler

    ours = {
        "svg.hashsalt": "bataille",
        # A $ in a player's name is text.
        "text.parse_math": False,
        "savefig.dpi": 120,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=SEAT_COLOURS),
        "legend.frameon": False,
    }
    return style.context(["default", ours])
