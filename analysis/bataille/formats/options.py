"""From rule options, as typed on a command line or passed in Python, to rules that fit together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from enum import StrEnum
from typing import TypedDict, TypeVar

from bataille.amounts import whole_number
from bataille.cards.card import DEMANDS
from bataille.cards.deck import DOUBLE_DECK, FULL_DECK, SHORT_DECK, Deck, deck_of
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.errors import BatailleError
from bataille.games.rules import (
    PRESETS,
    CorseRules,
    Debt,
    Habit,
    Pickup,
    Reflexes,
    Rules,
    Short,
    Slap,
    Slapper,
    WarRules,
    for_seat,
)
from bataille.notation.reading import read_cards

E = TypeVar("E", bound=StrEnum)
MAX_REACTION = 10_000


class RuleOptions(TypedDict, total=False):
    """The settings that override a preset. A list may also be a text with commas."""

    players: int | None
    deck: str | int | None
    hands: str | Sequence[int] | None
    down: int | None
    pickup: str | Sequence[str] | None
    short: str | None
    slaps: str | Sequence[str] | None
    slapper: str | None
    debt: str | None
    burn: int | None
    reaction: str | float | Sequence[float] | None
    spread: str | float | Sequence[float] | None
    miss: str | float | Sequence[float] | None
    wrong: str | float | Sequence[float] | None
    habit: str | Sequence[str] | None


_WAR_OPTIONS = ("down", "pickup", "short")
REFLEX_OPTIONS = tuple(field.name for field in fields(Reflexes))
_CORSE_OPTIONS = ("slaps", "slapper", "debt", "burn", *REFLEX_OPTIONS)


def make_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """A preset, or earlier rules, with every option that is not None applied."""
    given = {option: value for option, value in options.items() if value is not None}
    if unknown := given.keys() - RuleOptions.__optional_keys__:
        raise BatailleError(f"there is no rule option called {min(unknown)!r}")
    made = rules if isinstance(rules, Rules) else _preset("bataille" if rules is None else rules)
    if isinstance(made, WarRules):
        _refuse(given, _CORSE_OPTIONS, f"the Corse family, and {made.name} is War: add --rules corse")
        made = _war_rules(made, given)
    elif isinstance(made, CorseRules):
        _refuse(given, _WAR_OPTIONS, f"War, and {made.name} is of the Corse family")
        made = _corse_rules(made, given)
    return _seated(made, given)


def dealt_rules(rules: Rules) -> Rules:
    """The rules with the players, deck and hand sizes of a fresh deal spelled out."""
    deck = _deck(rules.deck_in_use.name, rules)
    return make_rules(replace(rules, deck=deck), {"hands": rules.dealing.sizes})


def _preset(name: object) -> Rules:
    if (preset := PRESETS.get(str(name).strip().lower())) is None:
        raise BatailleError(f"--rules takes one of {', '.join(PRESETS)}, not {name!r}")
    return preset


def _refuse(given: Mapping[str, object], options: Sequence[str], owner: str) -> None:
    for option in options:
        if option in given:
            raise BatailleError(f"--{option} belongs to {owner}")


def _war_rules(rules: WarRules, given: Mapping[str, object]) -> WarRules:
    pickup = tuple(_choice("pickup", Pickup, item) for item in _items("pickup", given, rules.pickup))
    return replace(
        rules,
        down=whole_number("--down", given.get("down", rules.down), 0, MAX_CARDS),
        pickup=pickup,
        short=_choice("short", Short, given.get("short", rules.short)),
    )


def _corse_rules(rules: CorseRules, given: Mapping[str, object]) -> CorseRules:
    slapper = _choice("slapper", Slapper, given.get("slapper", rules.slapper))
    if slapper is not Slapper.REFLEX:
        _refuse(given, REFLEX_OPTIONS, "--slapper reflex")
    return replace(
        rules,
        slaps=_slaps(given) if "slaps" in given else rules.slaps,
        slapper=slapper,
        debt=_choice("debt", Debt, given.get("debt", rules.debt)),
        burn=whole_number("--burn", given.get("burn", rules.burn), 0, MAX_CARDS),
        reflexes=_reflexes(rules.reflexes, given) if slapper is Slapper.REFLEX else (Reflexes(),),
    )


def _slaps(given: Mapping[str, object]) -> tuple[Slap, ...]:
    names = ["none"] if given["slaps"] in ([], ()) else _items("slaps", given, ())
    if names in (["all"], ["none"]):
        return tuple(Slap) if names == ["all"] else ()
    agreed = {_choice("slaps", Slap, name, also="all, none or a list of") for name in names}
    return tuple(pattern for pattern in Slap if pattern in agreed)


def _reflexes(current: tuple[Reflexes, ...], given: Mapping[str, object]) -> tuple[Reflexes, ...]:
    columns = {
        option: tuple(_items(option, given, [getattr(player, option) for player in current]))
        for option in REFLEX_OPTIONS
    }
    seats = max(map(len, columns.values()))
    for option, values in columns.items():
        if len(values) not in (1, seats):
            raise BatailleError(f"--{option} has {len(values)} values, and another reflex option has {seats}")
    return tuple(
        Reflexes(
            reaction=_amount("reaction", for_seat(columns["reaction"], seat), MAX_REACTION),
            spread=_amount("spread", for_seat(columns["spread"], seat), MAX_REACTION),
            miss=_amount("miss", for_seat(columns["miss"], seat), 1),
            wrong=_amount("wrong", for_seat(columns["wrong"], seat), 1),
            habit=_habit(for_seat(columns["habit"], seat)),
        )
        for seat in range(seats)
    )


def _seated(rules: Rules, given: Mapping[str, object]) -> Rules:
    """Apply the players, the deck and the hand sizes, and check that everything fits them."""
    deck, hands = rules.deck, rules.hands
    if "deck" in given:
        deck = _deck(str(given["deck"]).strip(), rules)
    if "hands" in given:
        sizes = [
            int(size) if re.fullmatch("[0-9]{1,9}", size) else size for size in _items("hands", given, ())
        ]
        hands = tuple(whole_number("--hands", size, 1, MAX_CARDS) for size in sizes)
        if not 2 <= len(hands) <= MAX_PLAYERS:
            raise BatailleError(f"--hands takes a size for each of 2 to {MAX_PLAYERS} players, such as 3,2")

    per_seat = {"--hands": len(hands or ())}
    if isinstance(rules, WarRules):
        per_seat["--pickup"] = len(rules.pickup)
    elif isinstance(rules, CorseRules):
        per_seat["a reflex option"] = len(rules.reflexes)
    players = rules.players
    if "players" in given:
        players = whole_number("--players", given["players"], 2, MAX_PLAYERS)
    for option, values in per_seat.items():
        if values > 1:
            players = players or whole_number(f"{option}, for its number of seats,", values, 2, MAX_PLAYERS)
            if values != players:
                raise BatailleError(f"{option} has {values} values, for {players} players")

    rules = replace(rules, players=players, deck=deck, hands=hands)
    _check_sizes(rules)
    return rules


def _check_sizes(rules: Rules) -> None:
    dealing = rules.dealing
    cards, dealt = len(dealing.cards), sum(dealing.sizes)
    if cards < rules.seats:
        raise BatailleError(f"--deck has too few cards for {rules.seats} players: {cards}")
    if dealing.aside < 0:
        raise BatailleError(f"--hands deals {dealt} cards, and the deck has {cards}")
    if dealing.aside and isinstance(rules, CorseRules):
        raise BatailleError(f"--hands deals {dealt} cards, and the Corse family deals all {cards}")


def _deck(text: str, rules: Rules) -> Deck:
    for deck in (FULL_DECK, SHORT_DECK, DOUBLE_DECK):
        if text == deck.name:
            return deck
    expected = "--deck takes 52, 32, 104, ranks x copies (such as 8x4) or the cards written out"
    if grid := re.fullmatch(r"([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})", text):
        ranks, copies = int(grid[1]), int(grid[2])
        _check_deck_size(ranks * copies)
        if isinstance(rules, CorseRules) and ranks < min(DEMANDS):
            raise BatailleError(f"--deck {text} has no court card: they are the ranks 11 to 14")
        return deck_of(f"{ranks}x{copies}", range(1, ranks + 1), copies)
    if re.fullmatch("[1-9][0-9]{0,2}", text):
        raise BatailleError(f"{expected}, not {text!r}")
    try:
        cards = read_cards(text, rules)
    except BatailleError as error:
        raise BatailleError(f"{expected}: {error}") from None
    _check_deck_size(len(cards))
    return deck_of(text, map(int, cards))


def _check_deck_size(cards: int) -> None:
    if not 2 <= cards <= MAX_CARDS:
        raise BatailleError(f"--deck has {cards:,} cards: it must have from 2 to {MAX_CARDS}")


def _items(option: str, given: Mapping[str, object], default: Sequence[object]) -> list[str]:
    value = given.get(option, default)
    if isinstance(value, str):
        value = re.split(r",\s*|\s+,?\s*", value.strip())
    items = value if isinstance(value, Sequence) else [value]
    if not items:
        raise BatailleError(f"--{option} needs a value")
    return [str(item).strip().lower() for item in items]


def _choice(option: str, choices: type[E], value: object, also: str = "one of") -> E:
    try:
        return choices(str(value).strip().lower())
    except ValueError:
        raise BatailleError(f"--{option} takes {also} {', '.join(choices)}, not {value!r}") from None


def _amount(option: str, text: str, most: int) -> float:
    try:
        if 0 <= (amount := float(text)) <= most:
            return int(amount) if amount.is_integer() else amount
    except ValueError:
        pass
    raise BatailleError(f"--{option} takes numbers from 0 to {most:,}, not {text!r}")


def _habit(text: str) -> Habit:
    if not (found := re.fullmatch("sight|court|pile:([1-9][0-9]{0,2})", text)):
        raise BatailleError(f"--habit takes sight, court or pile:N, not {text!r}")
    return Habit(after_court=text == "court", from_pile=int(found[1] or 0))
