"""A cycle of Beggar-my-neighbour, seen as pieces (Casella and others, 2024).

One player holds only a jack and a plain card. The leader holds several *pieces*, runs of cards that each end
with their only jack, and then a plain card. In one *pass* the first piece is played out and a new one is won,
which leaves both hands in the same form as before.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bataille.cards.card import PLAIN
from bataille.cards.state import Hand, State
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.theory.cycles import Lap, positions_from


class Pass(NamedTuple):
    turn: int
    """How many turns of the lap come before it."""
    start: State
    pieces: list[Hand]
    """The leader's hand, without its last card. The pass plays the first piece."""


def passes_in(lap: Lap, rules: Rules) -> list[Pass]:
    """The passes that make up the lap, or none if it is not made of two pieces or more."""
    positions = enumerate(islice(positions_from(lap.start, rules), len(lap.turns)))
    first = next(
        (Pass(turn, state, cut) for turn, state in positions if (cut := _pieces(state, rules))), None
    )
    if first is None or len(first.pieces) < 2:
        return []
    passes = [first]
    for following in _passes_after(first, rules):
        if following.turn >= first.turn + len(lap.turns):
            return passes if following.start == first.start else []
        passes.append(following)
    return []


def _passes_after(now: Pass, rules: Rules) -> Iterator[Pass]:
    """The passes that follow, for as long as each piece runs out exactly where another pass can start."""
    owner, state, drawn = now.start.leader, now.start, 0
    for turn, (contest, after) in enumerate(turns_from(game_for(rules), state), now.turn + 1):
        drawn += len(state.hands[owner]) - len(contest.hands[owner])
        assert after is not None
        state = after
        if drawn >= len(now.pieces[0]):
            pieces = _pieces(state, rules)
            if drawn > len(now.pieces[0]) or state.leader != owner or not pieces:
                return
            now, drawn = Pass(turn, state, pieces), 0
            yield now


def _pieces(state: State, rules: Rules) -> list[Hand]:
    if len(state.holders) != 2 or not rules.plain_alike:
        return []
    jack, long = rules.key_card(state.cards), state.hands[state.leader]
    if (jack, PLAIN) not in state.hands or long[-2:] != (jack, PLAIN):
        return []
    ends = [place + 1 for place, card in enumerate(long) if card == jack]
    return [long[start:stop] for start, stop in zip([0, *ends], ends, strict=False)]
