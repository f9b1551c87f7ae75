"""The deals that ship with the package."""

from collections.abc import Iterator

from bataille.cases.case import case_of
from bataille.commands.declaring import Asked, command
from bataille.commands.terminal import print_json
from bataille.formats.catalogue import Entry, credit_in_words, entries
from bataille.formats.results import Shown, text_of
from bataille.telling.figures import columns
from bataille.words.language import Language, language


class Catalogue(Shown, tuple[Entry, ...]):
    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        for kind, endless in ("long_games", False), ("endless_deals", True):
            rows = sorted(_row(entry, words) for entry in self if bool(entry.result.cycle) == endless)
            yield words.say(f"check.{kind}")
            heading = words.say(f"check.{kind}_columns").split(",")
            yield from columns([heading, *(cells for _, cells in rows)], "<<<>><")
        yield words.say("check.rules_in_full")


def _row(entry: Entry, words: Language) -> tuple[tuple[str | int, ...], list[str]]:
    """An entry's row in the table, as (sort key, cells)."""
    result, cycle, sizes = entry.result, entry.result.cycle, case_of(entry.result).deal.sizes
    figures = (cycle.lead_in.turns, cycle.period.turns) if cycle else (result.turns, result.cards)
    credit = credit_in_words(entry, words)
    if entry.extends:
        credit = words.say("check.extending", credit=credit, name=entry.extends)
    cells = [f"@{entry.name}", result.rules.name, "+".join(map(str, sizes)), *map(words.number, figures)]
    return (result.rules.name, len(sizes), sum(sizes), *figures), [*cells, credit]


def catalogue() -> tuple[Entry, ...]:
    """The known records and endless deals."""
    return Catalogue(entries())


@command(catalogue)
def main(asked: Asked, json: bool, lang: str) -> None:
    """List the known records and endless deals. Each @name stands for its deal in any command."""
    if json:
        for entry in entries():
            print_json(entry.to_json())
    else:
        print(text_of(Catalogue(entries()), lang))
