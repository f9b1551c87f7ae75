"""Giving the deck's ranks to a cycle that the lap search found.

The lap search only sorts cards into *classes*, of cards that follow each other round the lap. A class splits
into *groups*, whose cards must share a rank. A fit gives each group a rank, so that every meeting keeps its
outcome and no rank is used more often than the deck has it. (A *meeting* is a comparison of two cards.) The
search backtracks over all fits, and keeps sets of groups as bit masks.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from bataille.cards.chance import Chance
from bataille.cards.state import State

MAX_STEPS = 200_000
"""Fitting is a kind of bin packing, so a rare case could take for ever. Give up after this many steps."""

RankGroup = tuple[int, int]
"""(class, number within the class). A lower class is stronger."""


class Meeting(NamedTuple):
    """`upper` must outrank `lower`, a group of another class, for the cycle to hold."""

    upper: RankGroup
    lower: RankGroup
    strict: bool
    """False if they may also be equal, as neighbours in a sorted pickup may."""


class TooHardError(Exception):
    """The search for a fit gave up, so there may still be one."""


class _Needs(NamedTuple):
    bit: int
    cards: int
    better: int
    """A bit mask of the groups that must outrank this one."""
    no_worse: int
    """A bit mask of the groups that must outrank or equal this one."""


class ClassCycle:
    """A position made of groups. It repeats for ever, given any ranks that satisfy `meetings`."""

    def __init__(self, hands: list[list[RankGroup]], meetings: Collection[Meeting]) -> None:
        self.hands, self.meetings = hands, meetings
        self.steps = len(meetings)
        """The work spent on fitting, which is charged to the lap search's budget."""

    def fitted(self, deck: Mapping[int, int], chance: Chance) -> State | None:
        """The position with real cards, chosen at random among the fits. None if there is no fit.

        `deck` maps each rank to its copies, from the best down. Spare cards are set aside.
        """
        cards = Counter(self.hands[0] + self.hands[1])
        groups = sorted(chance.shuffled(list(cards)), key=lambda group: group[0])
        from_top = self._needs({group: cards[group] for group in groups}, self.meetings), deck
        # A fit often fails only at the lowest ranks, so also try filling from the bottom, which fails fast.
        upside_down = [Meeting(lower, upper, strict) for upper, lower, strict in self.meetings]
        from_bottom = (
            self._needs({group: cards[group] for group in reversed(groups)}, upside_down),
            dict(reversed(list(deck.items()))),
        )
        for steps, (needs, ranks) in product((MAX_STEPS // 100, MAX_STEPS), (from_top, from_bottom)):
            with suppress(TooHardError):
                filled = self._fill_ranks(list(needs.values()), list(ranks.values()), self.steps + steps)
                return (
                    None if filled is None else self._position(needs, dict(zip(ranks, filled, strict=False)))
                )
        raise TooHardError

    def _position(self, needs: dict[RankGroup, _Needs], filled: dict[int, int]) -> State:
        rank_of = {
            group: next(rank for rank, ranked in filled.items() if ranked & need.bit)
            for group, need in needs.items()
        }
        return State(tuple(tuple(rank_of[group] for group in hand) for hand in self.hands))

    @staticmethod
    def _needs(cards: dict[RankGroup, int], meetings: Collection[Meeting]) -> dict[RankGroup, _Needs]:
        bits = {group: 1 << number for number, group in enumerate(cards)}
        above, below = Counter[tuple[RankGroup, bool]](), Counter[tuple[RankGroup, bool]]()
        for upper, lower, strict in meetings:
            above[lower, strict] |= bits[upper]
            below[upper, strict] |= bits[lower]
        needs, last_alike = {}, Counter[tuple[int, ...]]()
        for group, bit in bits.items():
            # Groups with the same size and meetings are interchangeable, so try only one order of them.
            kind = (
                cards[group],
                above[group, True],
                above[group, False],
                below[group, True],
                below[group, False],
            )
            needs[group] = _Needs(
                bit, cards[group], above[group, True], above[group, False] | last_alike[kind]
            )
            last_alike[kind] = bit
        return needs

    def _fill_ranks(self, needs: list[_Needs], copies: list[int], give_up_at: int) -> list[int] | None:
        """For each rank from the best down, the groups that get it or a better one. None if none fits."""
        everything = 2 ** len(needs) - 1
        spare = sum(copies) - sum(need.cards for need in needs)
        filled, dead_ends = [0], set()
        choices = [self._ways_to_fill(needs, 0, copies[0], spare, give_up_at)]
        while choices:
            if (choice := next(choices[-1], None)) is None:
                choices.pop()
                dead_ends.add((len(choices), filled.pop()))
                continue
            ranked, spare = choice
            if ranked == everything:
                return [*filled[1:], ranked]
            if (len(choices), ranked) not in dead_ends:
                filled.append(ranked)
                choices.append(self._ways_to_fill(needs, ranked, copies[len(choices)], spare, give_up_at))
        return None

    def _ways_to_fill(
        self, needs: list[_Needs], ranked: int, room: int, spare: int, give_up_at: int
    ) -> Iterator[tuple[int, int]]:
        """Each way to fill a rank of `room` copies, as (groups ranked so far, spare cards left)."""
        free = [need for need in needs if not ranked & need.bit and not need.better & ~ranked]
        waiting = [(ranked, room, 0)]
        while waiting:
            ranked, room, first = waiting.pop()
            self.steps += 1
            if self.steps > give_up_at:
                raise TooHardError
            if room <= spare:
                yield ranked, spare - room
            for at in reversed(range(first, len(free) if room else 0)):
                if free[at].cards <= room and not free[at].no_worse & ~ranked:
                    waiting.append((ranked | free[at].bit, room - free[at].cards, at + 1))
