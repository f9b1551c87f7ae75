"""Filling the templates. In Markdown and HTML alike, values are escaped unless a template says otherwise."""

import hashlib
import re
from base64 import b64encode
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from bataille.telling.pictures.cards import SHAPES
from bataille.words.language import Language

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]{}<>#|~&!$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
"""All that can start markup, maths or a link within a line."""
_LIST_MARK = re.compile(r"^\d*(?=[-+.)=])")
"""What can start a list or underline a heading, at the start of a line."""


class _Verbatim(str):
    """Markdown that is not to be escaped. In HTML, text whose spaces must be left alone."""


def markdown_templates(words: Language) -> Environment:
    environment = _environment(words)
    environment.finalize = _as_markdown_text
    return environment


@cache
def html_templates(words: Language) -> Environment:
    environment = _environment(words)
    environment.autoescape = True
    environment.finalize = lambda value: unbreakable(value, words) if type(value) is str else value
    environment.filters["base64"] = _base64
    script = (files(__package__) / "templates" / "stepper.js").read_text("utf-8")
    # The page's Content Security Policy allows only the script with this digest.
    digest = _base64(hashlib.sha256(script.encode()).digest())
    environment.globals |= {"script": script, "script_digest": digest, "shapes": SHAPES, "lang": words.code}
    return environment


def _environment(words: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["say"] = words.say
    environment.filters["verbatim"] = _Verbatim
    return environment


def _base64(data: bytes) -> str:
    return b64encode(data).decode()


def unbreakable(text: str, words: Language) -> str:
    """Make the spaces that French puts around some punctuation unbreakable."""
    return re.sub(" (?=[:;!?»])|(?<=«) ", "\N{NO-BREAK SPACE}", text) if words.code == "fr" else text


def _as_markdown_text(value: object) -> str:
    if isinstance(value, _Verbatim):
        return value
    # A no-break space is left alone, for French numbers.
    one_line = re.sub(r"[^\S\xa0]+", " ", str(value)).strip()
    return _LIST_MARK.sub(r"\g<0>\\", _MARKDOWN_MARKS.sub(r"\\\g<0>", one_line))
