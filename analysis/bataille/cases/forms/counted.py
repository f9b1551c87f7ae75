"""`--counted`: hands that follow their sizes, on one line or many."""

from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.cases.case_maker import CaseMaker
from bataille.cases.forms.found import Lines, Read, deal_over, is_whole_deal
from bataille.cases.forms.hand_lines import Items, one_line
from bataille.cases.forms.titles import is_title
from bataille.cases.lines import BadLine, Line
from bataille.notation.counted import Fit, counted_row, fits
from bataille.notation.labels import MARK
from bataille.words.language import message

_MOST_TOKENS = MAX_CARDS + MAX_PLAYERS + 1


def read_counted(items: Items | Lines, maker: CaseMaker) -> Read:
    """Read ahead as far as the largest deal. Where the sizes do not fit, skip to the next blank line."""
    ahead: list[tuple[Line, list[str]]] = []
    lost = False
    for item in items:
        if isinstance(item, Line) and not (MARK.search(item.bare) or is_whole_deal(item.bare)):
            lost = lost and not item.after_blank
            if not lost and not is_title(item.bare) and (row := counted_row(item.bare)):
                ahead.append((item, row))
            while sum(len(row) for _, row in ahead[:-1]) > _MOST_TOKENS:
                yield from _first_deal(ahead, maker)
                lost = not ahead
            continue
        while ahead:
            yield from _first_deal(ahead, maker)
        lost = isinstance(item, BadLine)
        if not isinstance(item, Line) or not is_title(item.bare):
            yield one_line(item, maker) if isinstance(item, Line) else item
    while ahead:
        yield from _first_deal(ahead, maker)


def _first_deal(ahead: list[tuple[Line, list[str]]], maker: CaseMaker) -> Read:
    """Read the first deal in `ahead`, and take its lines out."""
    lines, players = [line for line, _ in ahead], maker.typed_rules.players
    gaps = [at for at, line in enumerate(lines) if at and line.after_blank] + [len(lines)]

    def is_whole(fit: Fit) -> bool:
        return len(fit.hands) == players if players else fit.has_total or fit.rows == 1 or fit.rows in gaps

    shortest: dict[bool, Fit] = {}
    for fit in filter(is_whole, fits([row for _, row in ahead])):
        shortest.setdefault(fit.has_total, fit)
    # Where both readings fit, one that ends at a blank line or at the end is the one that was meant.
    found = [fit for fit in shortest.values() if fit.rows in gaps] or list(shortest.values())
    if len(found) != 1:
        key = "notation.total_or_size" if found else "notation.sizes_do_not_fit"
        yield BadLine(lines[0].number, message(key))
        del ahead[: gaps[0]]
        return
    hands, used, has_total = found[0]
    could_be_duels = len(hands) > 2 and len(hands) % 2 == 0 and used > 1
    if could_be_duels and not (players or has_total):
        yield BadLine(lines[0].number, message("files.many_hands", hands=len(hands)))
    else:
        yield deal_over(lines[:used], "\n".join(line.bare for line in lines[:used]), maker)
    del ahead[:used]
