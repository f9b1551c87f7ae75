"""A deal a line or, in a file that has no such line, a hand a line."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from bataille.cards.state import MAX_PLAYERS
from bataille.deals.forms.found import Asker, FileDeal, Read, deal_over, is_whole_deal
from bataille.deals.forms.json_values import OBJECT, json_line
from bataille.deals.forms.titles import is_title
from bataille.deals.lines import BadLine, Line
from bataille.deals.slips import is_one_deck
from bataille.errors import BatailleError
from bataille.notation.doubts import start_with_their_sizes
from bataille.notation.forms import JOINING_WORD, Split
from bataille.notation.reading import read_deck_cards
from bataille.notation.tokens import tokens_of
from bataille.words.language import message

_LINES_AHEAD = 1000
"""The lines among which a whole deal is looked for, before any are taken for hands."""

Items = Iterator[Line | FileDeal | BadLine]


def read_single_lines(items: Items, asker: Asker) -> Read:
    ahead: list[Line | FileDeal | BadLine] = []
    for item in items:
        ahead.append(item)
        if _is_deal(item) or len(ahead) == _LINES_AHEAD:
            break
    items = chain(ahead, items)
    if ahead and not _is_deal(ahead[-1]):
        yield from _hand_a_line(items, asker)
    for item in items:
        if not isinstance(item, Line):
            yield item
        elif isinstance(read := one_line(item, asker), FileDeal) or not (
            item.after_blank and is_title(item.bare)
        ):
            yield read


def one_line(line: Line, asker: Asker) -> FileDeal | BadLine:
    return (
        json_line(line, asker)
        if OBJECT.match(line.text)
        else deal_over([line], line.bare or line.text, asker)
    )


def _is_deal(item: Line | FileDeal | BadLine) -> bool:
    if not isinstance(item, Line):
        return isinstance(item, FileDeal)
    return bool(OBJECT.match(item.text)) or (is_whole_deal(item.bare) and not is_title(item.bare))


def _hand_a_line(items: Items, asker: Asker) -> Read:
    """Up to the first whole deal. After a line that cannot be read, nothing is, up to a blank one."""
    hands: list[Line] = []
    spoilt = False
    for item in items:
        if _is_deal(item) or (isinstance(item, Line) and item.after_blank):
            yield from _deal_of(hands, asker)
            hands, spoilt = [], False
        if isinstance(item, BadLine):
            yield item
            if hands:
                yield BadLine(hands[0].number, message("files.long_block"))
            hands, spoilt = [], True
        elif _is_deal(item):
            yield one_line(item, asker) if isinstance(item, Line) else item
            return
        elif isinstance(item, Line) and not (spoilt or JOINING_WORD.fullmatch(item.bare)):
            if (hands or not is_title(item.bare)) and len(hands) <= MAX_PLAYERS:
                hands.append(item)
            # A total above hands that start with their sizes would shift every deal by a line.
            if len(hands) == asker.typed_rules.players and not _under_a_total(hands):
                yield from _deal_of(hands, asker)
                hands = []
    yield from _deal_of(hands, asker)


def _deal_of(hands: list[Line], asker: Asker) -> Read:
    if len(hands) < 2:
        yield from (one_line(line, asker) for line in hands)
        return
    rules, texts = asker.typed_rules, [line.bare for line in hands]
    sized = not texts[0].startswith(("[", "(", "{")) and start_with_their_sizes(list(map(tokens_of, texts)))
    if sized or _under_a_total(hands):
        yield BadLine(hands[0].number, message("notation.sizes_first"))
    elif all(_is_a_deck(text, asker) for text in texts):
        yield BadLine(hands[0].number, message("files.decks"))
    elif len(hands) > 2 and not rules.players:
        yield BadLine(hands[0].number, message("files.many_lines"))
    else:
        yield deal_over(hands, Split(texts, spaced=any(len(tokens_of(text)) > 1 for text in texts)), asker)


def _under_a_total(hands: list[Line]) -> bool:
    first, *others = (tokens_of(line.bare) for line in hands)
    sized = bool(others) and start_with_their_sizes(others * 2)
    return sized and len(first) == 1 and first[0].isdecimal()


def _is_a_deck(text: str, asker: Asker) -> bool:
    with suppress(BatailleError):
        return is_one_deck(read_deck_cards(text, asker.typed_rules), asker.typed_rules)
    return False
