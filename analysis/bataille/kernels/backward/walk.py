"""Walking the tree of states that lead to a state, level by level, for the deepest fresh deal in it.

    anchor  <-  level 1  <-  level 2  <-  ...  <-  the last level that holds a state with the dealt sizes

Only two levels are in memory, and each is thinned at random to the walk's population before it is undone.
Invariant: while `complete` is set, a level holds every state that is so many turns before the anchor.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.kernels.backward.levels import FIRST_SIZE, LAID_SHIFT, SECOND_SEAT_LEADS, YOUNG, new_level
from bataille.kernels.backward.undo_trick import undo_any_trick, undo_paid_trick
from bataille.kernels.backward.undo_war import UNDOING, describe_war, undo_war
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.draws import happens
from bataille.kernels.settings import codes_for, settings_for

CARDS_A_CALL = 100_000_000
"""The cards in a few hundredths of a second's worth of states, after which a walk can be abandoned."""
_FEW_LAYOUTS = 32
_WALK = np.dtype(
    [(name, np.int64) for name in ("by_cards", "wanted_size", "population", "max_depth")]
    + [(name, np.int64) for name in ("depth", "count", "young", "complete", "best")]
    + [("generator", np.uint64, 1)]
)
_DESCRIBE: dict[str, Callable[[Any, Any], None]] = {"war": describe_war, "corse": lambda how, rules: None}


def bytes_per_state(rules: Rules) -> int:
    """The memory that a walk needs for each state of its population: two levels, with room to double."""
    return 4 * (len(rules.dealing.cards) * _code_type(rules).itemsize + 8)


def _code_type(rules: Rules) -> np.dtype[Any]:
    return np.min_scalar_type(max(codes_for(rules, rules.dealing).values()))


class Walker:
    """Walks rules that can be played backwards, towards the hand sizes that they deal."""

    def __init__(self, rules: Rules, population: int, by_cards: bool = False) -> None:
        self._rules, self._settings = rules, settings_for(rules, rules.dealing)
        cards, code = sum(rules.dealing.sizes), _code_type(rules)
        self._how, self._walk = np.zeros(1, UNDOING), np.zeros(1, _WALK)
        self._how["cards"] = cards
        _DESCRIBE[rules.family](self._how[0], rules)
        self._walk[["by_cards", "wanted_size", "population"]] = by_cards, rules.dealing.sizes[0], population
        self._rows, self._notes = zip(
            *(new_level(2 * population + 64, cards, code) for _ in "ab"), strict=True
        )
        self._best = np.zeros(cards, code)

    @property
    def exhausted(self) -> bool:
        """Whether the last walk met every state that leads to its anchor."""
        return bool(self._walk["complete"][0] and not self._walk["count"][0])

    def deepest(
        self, anchor: State, seed: int, max_depth: int, abandoned: Callable[[], bool] = lambda: False
    ) -> State | None:
        """The deal that is furthest before `anchor`, by turns or by cards. The anchor may be a game's end."""
        walk, rules, led = self._walk[0], self._rules, anchor.led_by_first_seat()
        self._rows[0][: len(self._best)] = self._settings["code_of"][0, list(led.cards)]
        self._notes[0][0] = led.sizes[0] | SECOND_SEAT_LEADS * (
            anchor.leader and not MIRRORED_SEATS.applies(rules)
        )
        walk["depth"] = walk["young"] = walk["best"] = self._how["cut"] = 0
        walk["count"], walk["complete"], walk["max_depth"], walk["generator"] = 1, True, max_depth, seed
        descend = _descent(war=not rules.has_leader)
        arrays = self._walk, self._settings, self._how, self._rows, self._notes, self._best
        while descend(*arrays) and not abandoned():
            pass
        return rules.dealing.deal(self._settings["rank_of"][0, self._best].tolist()) if walk["best"] else None


@cache
def _descent(war: bool) -> Callable[..., bool]:
    """A kernel for each family, so that a search compiles only its own."""

    def descend(
        walks: Array, settings: Array, hows: Array, levels: Array, notes_by_level: Array, best: Array
    ) -> bool:
        """Go down some levels. Returns whether any are left."""
        walk, rules, how = walks[0], settings[0], hows[0]
        cards, states = how.cards, 0
        while walk.count and walk.depth < walk.max_depth and states * cards < CARDS_A_CALL:
            rows, notes = levels[walk.depth & 1], notes_by_level[walk.depth & 1]
            out, out_notes = levels[~walk.depth & 1], notes_by_level[~walk.depth & 1]
            # Young states die within a lap, so they get a small share, once the others are dying out.
            old, share = walk.count - walk.young, walk.population // 16 + 1
            keep_young = old <= share
            old_rate, young_rate = walk.population / max(old, 1), share / max(walk.young, 1)
            thinning = old_rate < 1 or young_rate < 1
            walk.complete &= not thinning and (keep_young or not war)
            # A sorted war with cards down has so many layouts that one state could fill the level.
            how.patience = _FEW_LAYOUTS + walk.complete * share
            count, room = int(np.int64(0)), len(out_notes) - 2
            for state in range(walk.count):
                note, start = notes[state], state * cards
                if thinning and not happens(walk.generator, young_rate if note & YOUNG else old_rate):
                    continue
                if war:
                    count = undo_war(how, rows, start, note, out, out_notes, count, keep_young)
                elif rules.slaps or note & FIRST_SIZE == cards:
                    count = undo_any_trick(rules, cards, rows, start, note, out, out_notes, count)
                else:
                    count = undo_paid_trick(rules, cards, rows, start, note, out, out_notes, count)
                if count >= room:
                    break
            walk.complete &= count < room and not how.cut
            states += walk.count
            walk.count, walk.depth, young = count, walk.depth + 1, 0
            for state in range(count):
                note = out_notes[state]
                young += (note & YOUNG) != 0
                score = note >> LAID_SHIFT if walk.by_cards else walk.depth
                if score > walk.best and note & (FIRST_SIZE | SECOND_SEAT_LEADS) == walk.wanted_size:
                    walk.best = score
                    for place in range(cards):
                        best[place] = out[state * cards + place]
            walk.young = young
        return bool(walk.count and walk.depth < walk.max_depth)

    return kernel(descend)
