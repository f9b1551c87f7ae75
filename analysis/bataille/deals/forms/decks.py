"""`--dealt`: a deck a line, or a deck over as many lines as it takes."""

from bataille.cards.state import MAX_CARDS
from bataille.deals.forms.found import Asker, Lines, Read, deal_over
from bataille.deals.forms.hand_lines import one_line
from bataille.deals.forms.headers import numbers_its_columns
from bataille.deals.forms.json_values import OBJECT
from bataille.deals.forms.titles import is_title
from bataille.deals.lines import BadLine, Line
from bataille.deals.slips import is_one_deck
from bataille.errors import BatailleError
from bataille.notation.labels import MARK
from bataille.notation.reading import read_deck_cards
from bataille.notation.tokens import tokens_of
from bataille.words.language import message


def read_decks(lines: Lines, asker: Asker) -> Read:
    """Lines join until they make a deck. Any cards will do only if they are the file's only line."""
    rules = asker.typed_rules
    held: list[Line] = []
    cards = seen = 0
    for line in lines:
        if isinstance(line, Line) and not held and (is_title(line.bare) or numbers_its_columns(line.bare)):
            continue
        seen += 1
        if isinstance(line, BadLine) or OBJECT.match(line.text):
            yield line if isinstance(line, BadLine) else one_line(line, asker)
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
        cards = len(deck) if has_cards else cards * (len(held) > 1)
        if is_one_deck(deck, rules):
            yield deal_over(held, _joined(held), asker)
            held = []
    if held and seen == len(held) == 1:
        yield one_line(held[0], asker)
    elif held:
        yield from _left_over(held, cards)


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.bare for line in lines)


def _left_over(lines: list[Line], cards: int) -> Read:
    if cards:
        yield BadLine(lines[0].number, message("files.left_over", cards=cards))
