"""`--dealt`: a deck a line, or a deck over as many lines as it takes."""

import re
from collections import Counter
from contextlib import suppress
from itertools import chain, islice

from bataille.cards.card import face_of, suit_of
from bataille.cards.state import MAX_CARDS
from bataille.cases.case_maker import CaseMaker
from bataille.cases.forms.found import Lines, Read, deal_over
from bataille.cases.forms.hand_lines import one_line
from bataille.cases.forms.json_values import OBJECT
from bataille.cases.forms.titles import is_title
from bataille.cases.lines import BadLine, Line
from bataille.cases.slips import is_one_deck
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.labels import MARK
from bataille.notation.reading import read_deck_cards
from bataille.notation.tokens import cards_in_any_spelling, tokens_of
from bataille.words.language import message

_NUMBERED_COLUMN = re.compile(r"""["']?([^\W\d]+[ .-]?)([0-9]{1,3})["']?""")
_LINES_AHEAD = 100
"""This many lines are compared, to tell whether each is a deck."""
_Printed = tuple[tuple[int, str], ...]
"""Cards as faces and suits, since a line of hearts and a line of spades are not the same cards."""


def read_decks(lines: Lines, maker: CaseMaker) -> Read:
    rules = maker.typed_rules
    ahead = [] if rules.deck else list(islice(lines, _LINES_AHEAD))
    orders = [order for line in ahead if (order := _cards_of(line, rules))]
    if deck := _deck_of_each_line(orders, rules):
        cards = rules.seen(tuple(face for face, _ in deck))
        would_join = any(is_one_deck(cards * copies, rules) for copies in range(2, len(orders) + 1))
        return _a_deck_a_line(chain(ahead, lines), deck, would_join, maker)
    return _joined_into_decks(chain(ahead, lines), maker)


def _cards_of(line: Line | BadLine, rules: Rules) -> _Printed:
    if isinstance(line, Line):
        with suppress(BatailleError):
            return tuple((face_of(card), suit_of(card)) for card in read_deck_cards(line.bare, rules))
    return ()


def _deck_of_each_line(orders: list[_Printed], rules: Rules) -> _Printed | None:
    """The cards that the lines each hold in another order, if those are not a standard deck already."""
    held = Counter(tuple(sorted(order)) for order in orders)
    if not held:
        return None
    [(deck, lines)] = held.most_common(1)
    # A few lines may have a slip. If they only trade cards among themselves, they are parts of larger decks.
    traded = lines < len(orders) and Counter(chain(*orders)) == Counter(deck * len(orders))
    shuffled = len({order for order in orders if tuple(sorted(order)) == deck}) > 1
    standard = is_one_deck(rules.seen(tuple(face for face, _ in deck)), rules)
    return deck if shuffled and 2 * lines > len(orders) and not (traded or standard) else None


def _a_deck_a_line(lines: Lines, deck: _Printed, would_join: bool, maker: CaseMaker) -> Read:
    warnings = (message("files.deck_a_line", cards=len(deck)),) if would_join else ()
    for line in lines:
        if isinstance(line, BadLine):
            yield line
        elif (cards := _cards_of(line, maker.typed_rules)) and tuple(sorted(cards)) != deck:
            yield BadLine(line.number, message("files.other_cards", cards=len(deck)))
        elif cards or not (_is_heading(line) or line.bare.endswith(":")):
            yield one_line(line._replace(warnings=warnings), maker)
            warnings = ()


def _is_heading(line: Line) -> bool:
    return is_title(line.bare) or _numbers_its_columns(line.bare)


def _numbers_its_columns(text: str) -> bool:
    """Whether a line is a header such as `c0,c1,c2`. `C1,C2,C3` is three clubs."""
    if not _NUMBERED_COLUMN.match(text):
        return False
    cells = [_NUMBERED_COLUMN.fullmatch(cell.strip()) for cell in re.split("[\t;,]", text)]
    found = [(cell[1], int(cell[2])) if cell else ("", 0) for cell in cells]
    word, first = found[0]
    in_order = found == [(word, first + column) for column in range(len(found))]
    return len(found) > 1 and first <= 1 and in_order and not cards_in_any_spelling(text)


def _joined_into_decks(lines: Lines, maker: CaseMaker) -> Read:
    """Lines join until they make a deck. Other cards will do only if they are the file's only line."""
    rules = maker.typed_rules
    held: list[Line] = []
    cards = seen = 0
    for line in lines:
        if isinstance(line, Line) and not held and _is_heading(line):
            continue
        seen += 1
        if isinstance(line, BadLine) or OBJECT.match(line.text):
            yield line if isinstance(line, BadLine) else one_line(line, maker)
            continue
        has_cards = tokens_of(MARK.split(line.bare)[-1])
        try:
            own = read_deck_cards(line.bare, rules) if has_cards else ()
            if held and (is_one_deck(own, rules) or MARK.search(line.bare) or cards > MAX_CARDS):
                yield from _left_over(held, cards)
                held = []
            if has_cards or MARK.search(line.bare):
                held.append(line)
            deck = read_deck_cards(_joined(held), rules) if has_cards and held[1:] else own
        except BatailleError as error:
            yield BadLine(line.number, error.message)
            continue
        cards = len(deck) if has_cards else cards if held[1:] else 0
        if is_one_deck(deck, rules):
            yield deal_over(held, _joined(held), maker)
            held = []
    if held and seen == len(held) == 1:
        yield one_line(held[0], maker)
    elif held:
        yield from _left_over(held, cards)


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.bare for line in lines)


def _left_over(lines: list[Line], cards: int) -> Read:
    if cards:
        yield BadLine(lines[0].number, message("files.left_over", cards=cards))
