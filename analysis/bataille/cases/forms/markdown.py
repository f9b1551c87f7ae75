"""Markdown tables, which become tables like any other."""

import re

from bataille.cases.forms.found import Lines
from bataille.cases.forms.titles import is_title, mostly_cards
from bataille.cases.lines import BadLine, Line

_MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*(\||$))+\s*")
_EMPHASIS = re.compile(r"^(\*\*|`)(.+)\1$")


def markdown_as_tabs(lines: Lines) -> Lines:
    """Rewrite Markdown tables with tabs between their cells, and drop the prose below them.

    A table is known by the rule under its header, so a line that may be a header waits for the next.
    """
    held: Line | None = None
    in_table = False
    for line in lines:
        if held:
            header, held = held, None
            if isinstance(line, Line) and _is_rule_under(header.text, line.text, in_table):
                in_table = True
                yield _with_tabs(header)
                continue
            yield _with_tabs(header) if in_table else header
        if isinstance(line, BadLine) or "|" not in line.text:
            if not (in_table and isinstance(line, Line) and is_title(line.bare)):
                yield line
        elif in_table and not line.after_blank:
            yield _with_tabs(line)
        else:
            held = line
    if held:
        yield _with_tabs(held) if in_table else held


def _is_rule_under(header: str, text: str, in_table: bool) -> bool:
    """Plain cards are dashes too, so `| - | - |` is a row once a table has begun."""
    is_rule = "|" in text and _MARKDOWN_RULE.fullmatch(text) and (not in_table or "--" in text)
    return bool(is_rule) and (header.lstrip().startswith("|") or not mostly_cards(header.replace("|", " ")))


def _with_tabs(line: Line) -> Line:
    cells = re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|").removesuffix("|").replace("\t", " "))
    return line._replace(
        text="\t".join(_EMPHASIS.sub(r"\2", cell.strip()).replace("\\|", "|") for cell in cells)
    )
