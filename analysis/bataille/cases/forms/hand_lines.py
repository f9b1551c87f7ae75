"""A deal a line or, in a file that has no such line, a hand a line."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from bataille.cards.state import MAX_PLAYERS
from bataille.cases.case_maker import CaseMaker
from bataille.cases.forms.found import FileDeal, Read, deal_over, is_whole_deal
from bataille.cases.forms.json_values import OBJECT, json_line
from bataille.cases.forms.titles import is_title
from bataille.cases.lines import BadLine, Line
from bataille.cases.slips import is_one_deck
from bataille.errors import BatailleError
from bataille.notation.ambiguities import start_with_their_sizes
from bataille.notation.forms import JOINING_WORD, Split
from bataille.notation.reading import read_deck_cards
from bataille.notation.tokens import tokens_of
from bataille.words.language import message

_LINES_AHEAD = 1000
"""A whole deal is looked for in this many lines, before any line is taken for a hand."""

Items = Iterator[Line | FileDeal | BadLine]


def read_single_lines(items: Items, maker: CaseMaker) -> Read:
    ahead: list[Line | FileDeal | BadLine] = []
    for item in items:
        ahead.append(item)
        if _is_deal(item) or len(ahead) == _LINES_AHEAD:
            break
    items = chain(ahead, items)
    if ahead and not _is_deal(ahead[-1]):
        yield from _hand_a_line(items, maker)
    for item in items:
        if not isinstance(item, Line):
            yield item
        elif isinstance(read := one_line(item, maker), FileDeal) or not (
            item.after_blank and is_title(item.bare)
        ):
            yield read


def one_line(line: Line, maker: CaseMaker) -> FileDeal | BadLine:
    return (
        json_line(line, maker)
        if OBJECT.match(line.text)
        else deal_over([line], line.bare or line.text, maker)
    )


def _is_deal(item: Line | FileDeal | BadLine) -> bool:
    if not isinstance(item, Line):
        return isinstance(item, FileDeal)
    return bool(OBJECT.match(item.text)) or (is_whole_deal(item.bare) and not is_title(item.bare))


def _hand_a_line(items: Items, maker: CaseMaker) -> Read:
    """Read a hand a line until a whole deal comes. A bad line spoils its deal, up to the next blank line."""
    hands: list[Line] = []
    spoilt = False
    for item in items:
        if _is_deal(item) or (isinstance(item, Line) and item.after_blank):
            yield from _deal_of(hands, maker)
            hands, spoilt = [], False
        if isinstance(item, BadLine):
            yield item
            if hands:
                yield BadLine(hands[0].number, message("files.long_block"))
            hands, spoilt = [], True
        elif _is_deal(item):
            yield one_line(item, maker) if isinstance(item, Line) else item
            return
        elif isinstance(item, Line) and not (spoilt or JOINING_WORD.fullmatch(item.bare)):
            if (hands or not is_title(item.bare)) and len(hands) <= MAX_PLAYERS:
                hands.append(item)
            # A total above hands that start with their sizes would shift every deal by a line.
            if len(hands) == maker.typed_rules.players and not _under_a_total(hands):
                yield from _deal_of(hands, maker)
                hands = []
    yield from _deal_of(hands, maker)


def _deal_of(hands: list[Line], maker: CaseMaker) -> Read:
    if len(hands) < 2:
        yield from (one_line(line, maker) for line in hands)
        return
    rules, texts = maker.typed_rules, [line.bare for line in hands]
    sized = not texts[0].startswith(("[", "(", "{")) and start_with_their_sizes(list(map(tokens_of, texts)))
    if sized or _under_a_total(hands):
        yield BadLine(hands[0].number, message("notation.sizes_first"))
    elif all(is_a_deck(text, maker) for text in texts):
        yield BadLine(hands[0].number, message("files.decks"))
    elif len(hands) > 2 and not rules.players:
        yield BadLine(hands[0].number, message("files.many_lines"))
    else:
        yield deal_over(hands, Split(texts, spaced=any(len(tokens_of(text)) > 1 for text in texts)), maker)


def _under_a_total(hands: list[Line]) -> bool:
    first, *others = (tokens_of(line.bare) for line in hands)
    sized = bool(others) and start_with_their_sizes(others * 2)
    return sized and len(first) == 1 and first[0].isdecimal()


def is_a_deck(text: str, maker: CaseMaker) -> bool:
    with suppress(BatailleError):
        return is_one_deck(read_deck_cards(text, maker.typed_rules), maker.typed_rules)
    return False
