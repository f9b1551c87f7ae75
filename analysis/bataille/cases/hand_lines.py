"""Read unlabelled lines: a deal or a hand on each, hands after their sizes (`2 K 4 2 9 J`), or decks."""

import re
from collections import Counter
from contextlib import suppress
from itertools import chain, islice, tee

from bataille.cards.card import face_of, suit_of
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.cases.json_values import OBJECT, json_line
from bataille.cases.lines import LINES_AHEAD, BadLine, FileDeal, Line, Lines, Read, at_fault, deal_on, joined
from bataille.cases.options import CaseMaker
from bataille.cases.slips import is_one_deck
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.forms import JOINING_WORD, Split, split_deal
from bataille.notation.layout import CountedHands, counted_row, fits
from bataille.notation.names import MARK
from bataille.notation.reading import read_deck_cards, start_with_their_sizes
from bataille.notation.tokens import cards_in_any_spelling, tokens_of
from bataille.words.language import message

_LIST_NUMBER = re.compile(r"\s*[0-9]+\.\s*")
"""On a line of its own, `2.` is more likely to number a deal than to be a card and a full stop."""
_NUMBERED_COLUMN = re.compile(r"""["']?([^\W\d]+[ .-]?)([0-9]{1,3})["']?""")
_DECK = 32
"""The fewest characters that spell a standard deck."""
_MOST_TOKENS = MAX_CARDS + MAX_PLAYERS + 1
_DECKS_COMPARED = 100
_Printed = tuple[tuple[int, str], ...]
"""Cards as (face, suit) pairs, so that a line of hearts differs from a line of spades."""


def one_line(line: Line, maker: CaseMaker, hands: Split | None = None) -> FileDeal | BadLine:
    if OBJECT.match(line.text):
        return json_line(line, maker)
    for part in line.parts or [line]:
        if "." in part.text and _LIST_NUMBER.fullmatch(part.text):
            return part.bad("notation.list_number", token=repr(part.bare))
    return deal_on(line, lambda: maker.written_case(hands or line.bare or line.text))


def is_whole_deal(text: str) -> bool:
    """Whether a text is meant as a whole deal (several hands, or an `@name`), even if it is mistyped."""
    try:
        return text.lstrip().startswith("@") or sum(bool(hand.strip()) for hand in split_deal(text).hands) > 1
    except BatailleError:
        return True


def is_a_deck(text: str, maker: CaseMaker) -> bool:
    with suppress(BatailleError):
        return is_one_deck(read_deck_cards(text, maker.typed_rules), maker.typed_rules)
    return False


def unless_in_a_field(line: Line, maker: CaseMaker) -> Line:
    """Mark a line as bad if one field is a whole deck and others stand beside it, as in a program's log."""
    for separator in " \t;,":
        if separator not in line.text or maker.counted or OBJECT.match(line.text):
            continue
        fields = MARK.split(line.bare)[-1].split(None if separator == " " else separator)
        longest = max(fields, key=len, default="")
        others = [each for each in fields if each and each != longest] if len(longest) >= _DECK else []
        if others and is_a_deck(re.sub("[/|]", " ", longest), maker) and not _is_read_whole(line, maker):
            number = fields.index(longest) + 1
            return line.with_fault("files.deck_in_a_field", number=number, other=f"{others[0]!r:.40}")
    return line


def _is_read_whole(line: Line, maker: CaseMaker) -> bool:
    return is_a_deck(line.bare, maker) if maker.dealt else isinstance(one_line(line, maker), FileDeal)


def read_single_lines(lines: Lines, maker: CaseMaker) -> Read:
    """Read a deal from each line. If the first lines hold none, read a hand from each until a deal comes."""
    lines, ahead = tee(lines)
    by_hand = not any(map(_is_deal, islice(ahead, LINES_AHEAD)))
    del ahead
    hands: list[Line] = []
    for line in lines:
        by_hand = by_hand and not _is_deal(line)
        if hands and (line.after_blank or not by_hand or _are_enough(hands, maker)):
            yield _deal_of(hands, maker)
            hands = []
        if not by_hand:
            deal = one_line(line, maker)
            if isinstance(deal, FileDeal) or line.is_deal or not (line.after_blank and line.is_title):
                yield deal
        elif (hands or not line.is_title) and not JOINING_WORD.fullmatch(line.bare):
            hands[MAX_PLAYERS:] = [line]
    if hands:
        yield _deal_of(hands, maker)


def _is_deal(line: Line) -> bool:
    return line.is_deal or bool(OBJECT.match(line.text)) or (is_whole_deal(line.bare) and not line.is_title)


def _are_enough(hands: list[Line], maker: CaseMaker) -> bool:
    """Whether each player has a line. If one is a total or is unreadable, wait: a hand may be missing."""
    return len(hands) == maker.typed_rules.players and not (_under_a_total(hands) or joined(hands).fault)


def _deal_of(hands: list[Line], maker: CaseMaker) -> FileDeal | BadLine:
    line, texts = joined(hands), [hand.bare for hand in hands]
    if len(hands) < 2 or line.fault:
        return one_line(line, maker, Split(texts) if hands[1:] else None)
    tokens = list(map(tokens_of, texts))
    if (start_with_their_sizes(tokens) and not texts[0].startswith(("[", "(", "{"))) or _under_a_total(hands):
        return line.bad("notation.sizes_first")
    if all(is_a_deck(text, maker) for text in texts):
        return line.bad("files.decks")
    if len(hands) > 2 and not maker.typed_rules.players:
        return line.bad("files.many_lines")
    return one_line(line, maker, Split(texts, spaced=max(map(len, tokens)) > 1))


def _under_a_total(hands: list[Line]) -> bool:
    first, *others = (tokens_of(line.bare) for line in hands)
    sized = bool(others) and start_with_their_sizes(others * 2)
    return sized and len(first) == 1 and first[0].isdecimal()


def read_counted(lines: Lines, maker: CaseMaker) -> Read:
    """Read `--counted` deals, such as `2 K 4 2 9 J`. If the sizes do not fit, skip to the next blank line."""
    ahead: list[tuple[Line, list[str]]] = []
    lost = False
    for line in (line for line in lines if line.is_deal or not line.is_title):
        is_alone = line.fault or MARK.search(line.bare) or is_whole_deal(line.bare)
        lost = lost and not line.after_blank
        if not (is_alone or lost) and (row := counted_row(line.bare)):
            ahead.append((line, row))
        while ahead and (is_alone or sum(len(row) for _, row in ahead[:-1]) > _MOST_TOKENS):
            yield _take_deal(ahead, maker)
            lost = not ahead
        if is_alone:
            yield one_line(line, maker)
            lost = bool(line.fault)
    while ahead:
        yield _take_deal(ahead, maker)


def _take_deal(ahead: list[tuple[Line, list[str]]], maker: CaseMaker) -> FileDeal | BadLine:
    """Read the first counted deal, and take its lines out of `ahead`."""
    lines, players = [line for line, _ in ahead], maker.typed_rules.players
    gaps = [at for at, line in enumerate(lines) if at and line.after_blank] + [len(lines)]

    def is_whole(fit: CountedHands) -> bool:
        return len(fit.hands) == players if players else fit.has_total or fit.rows == 1 or fit.rows in gaps

    shortest: dict[bool, CountedHands] = {}
    for fit in filter(is_whole, fits([row for _, row in ahead])):
        shortest.setdefault(fit.has_total, fit)
    # The first number may be a total or a size. If both fit, prefer the one that ends at a gap or the end.
    found = [fit for fit in shortest.values() if fit.rows in gaps] or list(shortest.values())
    hands, used, has_total = found[0] if len(found) == 1 else CountedHands([], gaps[0], False)
    del ahead[:used]
    if not hands:
        return lines[0].bad("notation.total_or_size" if found else "notation.sizes_do_not_fit")
    could_be_duels = len(hands) > 2 and len(hands) % 2 == 0 and used > 1
    if could_be_duels and not (players or has_total):
        return lines[0].bad("files.many_hands", hands=len(hands))
    return one_line(joined(lines[:used]), maker)


def read_decks(lines: Lines, maker: CaseMaker) -> Read:
    """Read `--dealt` decks: one on each line if the first lines hold the same cards, or else over several."""
    rules = maker.typed_rules
    ahead = [] if rules.deck else list(islice(lines, _DECKS_COMPARED))
    orders = [order for line in ahead if (order := _cards_of(line, rules))]
    if not (deck := orders and _deck_of_each_line(orders, rules)):
        yield from _joined_into_decks(chain(ahead, lines), maker)
        return
    faces = rules.seen(tuple(face for face, _ in deck))
    would_join = any(is_one_deck(faces * copies, rules) for copies in range(2, len(orders) + 1))
    warnings = (message("files.deck_a_line", cards=len(deck)),) if would_join else ()
    for line in chain(ahead, lines):
        if (cards := _cards_of(line, rules)) and tuple(sorted(cards)) != deck:
            yield line.bad("files.other_cards", cards=len(deck))
        elif cards or not (_is_heading(line) or line.bare.endswith(":")):
            yield one_line(line._replace(warnings=warnings), maker)
            warnings = ()


def _cards_of(line: Line, rules: Rules) -> _Printed:
    with suppress(BatailleError):
        return tuple((face_of(card), suit_of(card)) for card in read_deck_cards(line.bare, rules))
    return ()


def _deck_of_each_line(orders: list[_Printed], rules: Rules) -> _Printed | None:
    """The cards that most lines hold, in various orders. None if there are none, or for a standard deck."""
    [(deck, lines)] = Counter(tuple(sorted(order)) for order in orders).most_common(1)
    # A few odd lines may be mistyped. But if their differences cancel out, the lines are parts of decks.
    traded = lines < len(orders) and Counter(chain(*orders)) == Counter(deck * len(orders))
    shuffled = len({order for order in orders if tuple(sorted(order)) == deck}) > 1
    standard = is_one_deck(rules.seen(tuple(face for face, _ in deck)), rules)
    return deck if shuffled and 2 * lines > len(orders) and not (traded or standard) else None


def _is_heading(line: Line) -> bool:
    """Whether a line is a title, or a header such as `c0,c1,c2`. `C1,C2,C3` is three clubs."""
    if not _NUMBERED_COLUMN.match(text := line.bare):
        return line.is_title
    cells = [_NUMBERED_COLUMN.fullmatch(cell.strip()) for cell in re.split("[\t;,]", text)]
    found = [(cell[1], int(cell[2])) if cell else ("", 0) for cell in cells]
    word, first = found[0]
    in_order = found == [(word, first + column) for column in range(len(found))]
    return line.is_title or (len(found) > 1 and first <= 1 and in_order and not cards_in_any_spelling(text))


def _joined_into_decks(lines: Lines, maker: CaseMaker) -> Read:
    """Join lines until they make a whole deck. A file with just one line of cards may hold any cards."""
    rules = maker.typed_rules
    held: list[Line] = []
    cards = seen = 0
    for line in lines:
        if not held and _is_heading(line):
            continue
        seen += 1
        if line.fault or OBJECT.match(line.text):
            yield one_line(line, maker)
            continue
        has_cards = tokens_of(MARK.split(line.bare)[-1])
        try:
            own = read_deck_cards(line.bare, rules) if has_cards else ()
            if held and (is_one_deck(own, rules) or MARK.search(line.bare) or cards > MAX_CARDS):
                yield from [held[0].bad("files.left_over", cards=cards)] if cards else []
                held = []
            if has_cards or MARK.search(line.bare):
                held.append(line)
            deck = read_deck_cards(joined(held).text, rules) if has_cards and held[1:] else own
        except BatailleError as error:
            yield at_fault(line, error)
            continue
        cards = len(deck) if has_cards else cards if held[1:] else 0
        if is_one_deck(deck, rules):
            yield one_line(joined(held), maker)
            held = []
    if held and seen == len(held) == 1:
        yield one_line(held[0], maker)
    elif held and cards:
        yield held[0].bad("files.left_over", cards=cards)
