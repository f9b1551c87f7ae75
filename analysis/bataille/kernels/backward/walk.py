"""Walk backwards from a root state, level by level, to find the deals that lead to it.

    root  <-  level 1  <-  level 2  <-  ...  <-  the last level that holds a state with the dealt sizes

`Walker` keeps only two levels, and thins each at random to the walk's population before undoing it.
Invariant: while `complete` is set, a level holds every state that is so many turns before the root.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.kernels.backward.undo import (
    EARLY,
    FIRST_SIZE,
    LAID_SHIFT,
    SECOND_SEAT_LEADS,
    Level,
    Stored,
    new_level,
    plan_for,
    undo_any_trick,
    undo_paid_trick,
    undo_war,
)
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.draws import happens
from bataille.kernels.settings import codes_for, fields, settings_for

CARDS_A_CALL = 100_000_000
"""A kernel call returns after undoing states with this many cards in all, so that a walk can stop soon."""
_FEW_LAYOUTS = 32
_WALK = np.dtype(
    fields(np.int64, "by_cards wanted_size population max_depth depth count early complete best")
    + fields(np.uint64, "generator", 1)
)

MAX_BASIN = 100_000


def bytes_per_state(rules: Rules) -> int:
    """A walk's memory for each state that it keeps: two levels, each with room to double."""
    return 4 * (len(rules.dealing.cards) * _code_type(rules).itemsize + 8)


def _code_type(rules: Rules) -> np.dtype[Any]:
    return np.min_scalar_type(max(codes_for(rules, rules.dealing).values()))


class Walker:
    """Plays backwards, looking for states whose hands have the sizes of a deal."""

    def __init__(self, rules: Rules, population: int, by_cards: bool = False) -> None:
        self._rules, self._settings = rules, settings_for(rules, rules.dealing)
        cards, code = sum(rules.dealing.sizes), _code_type(rules)
        self._plan, self._walk = plan_for(rules), np.zeros(1, _WALK)
        self._walk[["by_cards", "wanted_size", "population"]] = by_cards, rules.dealing.sizes[0], population
        self._levels = tuple(new_level(2 * population + 64, cards, code) for _ in range(2))
        self._best = np.zeros(cards, code)

    @property
    def exhausted(self) -> bool:
        """Whether the last walk met every state that leads to its root."""
        return bool(self._walk["complete"][0] and not self._walk["count"][0])

    def deepest(
        self, root: State, seed: int, max_depth: int, abandoned: Callable[[], bool] = lambda: False
    ) -> State | None:
        """Return the deal that lies furthest before `root`, in turns or in cards. The root may end a game."""
        walk, rules, led = self._walk[0], self._rules, root.led_by_first_seat()
        self._levels[0].rows[: len(self._best)] = self._settings["code_of"][0, list(led.cards)]
        second_leads = root.leader and not MIRRORED_SEATS.applies(rules)
        self._levels[0].notes[0] = led.sizes[0] | (SECOND_SEAT_LEADS if second_leads else 0)
        walk["depth"] = walk["early"] = walk["best"] = self._plan["cut"] = 0
        walk["count"], walk["complete"], walk["max_depth"], walk["generator"] = 1, True, max_depth, seed
        descend = _descent(war=not rules.has_leader)
        arrays = self._walk, self._settings, self._plan, self._levels, self._best
        while descend(*arrays) and not abandoned():
            pass
        return rules.dealing.deal(self._settings["rank_of"][0, self._best].tolist()) if walk["best"] else None


@cache
def _descent(war: bool) -> Callable[..., bool]:
    """Make the walk's kernel for one family of games, so that a search does not compile the other's."""

    def descend(walks: Array, settings: Array, plans: Array, both: tuple[Level, ...], best: Array) -> bool:
        """Walk some levels further back, and say whether any are left."""
        walk, rules, plan = walks[0], settings[0], plans[0]
        cards, states = plan.cards, 0
        while walk.count and walk.depth < walk.max_depth and states * cards < CARDS_A_CALL:
            level, earlier = both[walk.depth & 1], both[~walk.depth & 1]
            # An early state (see `undo_war`) has few turns before it. So these are kept only once the others
            # are dying out, and get a small share of the level.
            late, share = walk.count - walk.early, walk.population // 16 + 1
            plan.keep_early = keep_early = late <= share
            late_rate, early_rate = walk.population / max(late, 1), share / max(walk.early, 1)
            thinning = late_rate < 1 or early_rate < 1
            walk.complete &= not thinning and (keep_early or not war)
            # A sorted war with cards face down can have been laid in enough ways to fill the level.
            plan.most_layouts = _FEW_LAYOUTS + (share if walk.complete else 0)
            count, room = 0, len(earlier.notes) - 2
            for state in range(walk.count):
                note = level.notes[state]
                if thinning and not happens(walk.generator, early_rate if note & EARLY else late_rate):
                    continue
                stored = Stored(level.rows, state * cards, note)
                if war:
                    count = undo_war(plan, stored, earlier, count)
                elif rules.slaps or note & FIRST_SIZE == cards:
                    count = undo_any_trick(rules, stored, earlier, count)
                else:
                    count = undo_paid_trick(rules, stored, earlier, count)
                if count >= room:
                    break
            walk.complete &= count < room and not plan.cut
            states += walk.count
            walk.count, walk.depth, early = count, walk.depth + 1, 0
            for state in range(count):
                note = earlier.notes[state]
                early += (note & EARLY) != 0
                score = note >> LAID_SHIFT if walk.by_cards else walk.depth
                if score > walk.best and note & (FIRST_SIZE | SECOND_SEAT_LEADS) == walk.wanted_size:
                    walk.best = score
                    for place in range(cards):
                        best[place] = earlier.rows[state * cards + place]
            walk.early = early
        return bool(walk.count and walk.depth < walk.max_depth)

    return kernel(descend)


def nearest_in_basins(roots: Iterable[State], rules: Rules) -> Iterator[State]:
    """For each root that is on a cycle, yield the state of its basin with hand sizes nearest a deal's.

    The *basin* is all the states that lead to the root. The game must be Beggar-my-neighbour.
    """
    dealing = rules.dealing
    settings, cards = settings_for(rules, dealing), len(dealing.cards)
    rows, notes, _ = basin = new_level(MAX_BASIN, cards, np.min_scalar_type(max(dealing.cards)))
    for root in map(State.led_by_first_seat, roots):
        rows[:cards], notes[0] = root.cards, root.sizes[0]
        if (nearest := _walk_basin(settings, dealing.sizes[0], basin)) >= 0:
            order, size = tuple(rows[nearest * cards :][:cards].tolist()), int(notes[nearest] & FIRST_SIZE)
            yield State((order[:size], order[size:]))


@kernel
def _walk_basin(settings: Array, wanted: int, basin: Level) -> int:
    """List every state that leads to the basin's first one, breadth first.

    Return the state whose first hand is nearest to the `wanted` size, or -1 if the first is on no cycle.
    """
    rows, notes, cards = basin
    nearest, state, count, on_cycle = 0, 0, 1, False
    while state < count:
        size, alike = notes[state] & FIRST_SIZE, 0
        while state and size == notes[0] and alike < cards and rows[state * cards + alike] == rows[alike]:
            alike += 1
        if alike == cards:
            on_cycle = True  # The walk has come round to its root.
        else:
            count = undo_paid_trick(settings[0], Stored(rows, state * cards, notes[state]), basin, count)
        if abs(size - wanted) < abs((notes[nearest] & FIRST_SIZE) - wanted):
            nearest = state
        state += 1
    return nearest if on_cycle else -1
