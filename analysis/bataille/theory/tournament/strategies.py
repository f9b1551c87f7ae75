"""What the rules leave to the players: how to pick up in War, and when to slap in Bataille Corse."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.options import items
from bataille.games.rules import OPTIONS, Rules
from bataille.words.language import message

MOST_STRATEGIES = 12


class Freedom(NamedTuple):
    """What a family of games leaves to its players."""

    option: str
    """The rule option whose values are the strategies."""
    usual: tuple[str, ...]
    deals: int
    """For each cell, by default."""


FREEDOMS = {
    "war": Freedom(
        "pickup",
        ("table", "by-player", "winner-first", "loser-first", "natural", "sorted", "random"),
        1_000_000,
    ),
    "corse": Freedom("habit", ("sight", "court", "pile:2", "pile:4", "pile:6", "pile:8"), 100_000),
}


def tournament_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """The rules that every pair plays under."""
    for freedom in FREEDOMS.values():
        if options.get(freedom.option) is not None:
            raise BatailleError(message("tournament.contested", name=freedom.option))
    base = make_rules(rules, {})
    needs = OPTIONS[FREEDOMS[base.family].option].needs
    made = dealt_rules(make_rules(make_rules(base, dict([needs] if needs else [])), options))
    if needs and not made.random:
        raise BatailleError(message("tournament.no_choice"))
    if made.seats != 2:
        raise BatailleError(message("tournament.two_players", players=made.seats))
    return made


def pairing(rules: Rules, first: str, second: str) -> Rules:
    """The rules with seat 1 and seat 2 playing those strategies."""
    return make_rules(rules, {FREEDOMS[rules.family].option: [first, second]})


def strategy_names(rules: Rules, given: str | Sequence[str] | None) -> tuple[str, ...]:
    if given is None:
        return FREEDOMS[rules.family].usual
    names = tuple(items("--strategies", given))
    if not 2 <= len(set(names)) == len(names) <= MOST_STRATEGIES:
        raise BatailleError(message("tournament.names", most=MOST_STRATEGIES))
    for name in names:
        try:
            pairing(rules, name, name)
        except BatailleError as error:
            raise BatailleError(message("tournament.bad_strategy", cause=error.message)) from None
    return names
