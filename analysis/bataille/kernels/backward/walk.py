"""Walking the tree of states that lead to a state, level by level, for the deepest fresh deal in it."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, permutations

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.backwards import Laid, places_in_pickup
from bataille.games.choices import Pickup
from bataille.games.rules import Rules, WarRules
from bataille.kernels.backward.undo import (
    CHUNK,
    LAID,
    MAX_ROWS,
    MAX_SHAPES,
    SIZE,
    UNDOING,
    YOUNG,
    undo_trick,
    undo_war,
)
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.draws import happens
from bataille.kernels.table import Record

STATES_A_CALL = 2_000_000
"""A few hundredths of a second, after which a walk can be abandoned."""
MAX_ROUNDS = 3
_WALK = np.dtype(
    [(name, np.int64) for name in ("war", "by_cards", "wanted_size", "population", "max_depth")]
    + [(name, np.int64) for name in ("depth", "count", "young", "states", "thinned", "best")]
    + [("generator", np.uint64, 1)],
    align=True,
)


def bytes_per_state(dealing: Dealing) -> int:
    """The memory that a walk needs for each state of its population: two levels, with room to double."""
    return 4 * (len(dealing.cards) * np.min_scalar_type(max(dealing.cards)).itemsize + 8)


class Walker:
    """Walks two-player rules that can be played backwards.

    Each level is thinned at random to `population` states. In War, wars of over `MAX_ROUNDS` rounds and
    those in which a player ran short are not undone.
    """

    def __init__(self, rules: Rules, dealing: Dealing, population: int, by_cards: bool = False) -> None:
        self._dealing = dealing
        self._how = _undoing(rules, sum(dealing.sizes))
        self._walk = np.zeros(1, _WALK)
        self._walk[["war", "by_cards"]] = isinstance(rules, WarRules), by_cards
        self._walk[["wanted_size", "population"]] = dealing.sizes[0], population
        cards, capacity = sum(dealing.sizes), 2 * population + 4 * MAX_SHAPES
        card = np.min_scalar_type(max(dealing.cards))
        self._rows = np.zeros((2, (capacity + 3) * cards + 2 * CHUNK + 4 * MAX_ROWS), card)
        self._notes, self._best = np.zeros((2, capacity), np.int64), np.zeros(cards, card)

    @property
    def thinned(self) -> bool:
        """Whether the last walk left out states for want of room."""
        return bool(self._walk["thinned"][0])

    def deepest(
        self, anchor: State, seed: int, max_depth: int, abandoned: Callable[[], bool] = lambda: False
    ) -> State | None:
        """The deal with the dealing's hand sizes that is furthest before `anchor`, by turns or by cards."""
        anchor = anchor.led_by_first_seat()
        self._rows[0, : len(self._best)], self._notes[0, 0] = anchor.cards, anchor.sizes[0]
        walk = self._walk[0]
        walk["depth"] = walk["young"] = walk["thinned"] = walk["best"] = 0
        walk["count"], walk["max_depth"], walk["generator"] = 1, max_depth, seed
        while _descend(self._walk, self._how, self._rows, self._notes, self._best) and not abandoned():
            pass
        return self._dealing.deal(self._best.tolist()) if walk["best"] else None


def _undoing(rules: Rules, cards: int) -> Array:
    how = np.zeros(1, UNDOING)
    how["cards"] = cards
    if not isinstance(rules, WarRules):
        return how
    how["round"] = rules.down + 1
    for taker in (0, 1):
        pickup = rules.pickup_for(taker, rows=1)
        how["sorted"][0, taker] = pickup is Pickup.SORTED
        how["ends_in_tie"][0, taker] = pickup is Pickup.NATURAL
        if pickup is Pickup.SORTED or (pickup is Pickup.NATURAL and not rules.down):
            how["rising"][0, taker] = -1
        elif pickup in (Pickup.TABLE, Pickup.WINNER_FIRST, Pickup.LOSER_FIRST) and rules.down < MAX_ROWS:
            winner_first = places_in_pickup((1, 1), pickup, taker)[taker] == (0,)
            how["rising"][0, taker], how["lag"][0, taker] = -1 if winner_first else 1, rules.down
        for kind, places in enumerate(islice(_shapes(pickup, rules.down, taker), MAX_SHAPES)):
            shape = how["shapes"][0, taker, kind]
            shape["rows"], shape["places"][:, : len(places[0])] = len(places[0]), places
            how["shape_count"][0, taker] = kind + 1
    return how


def _shapes(pickup: Pickup, down: int, taker: int) -> Iterator[Laid]:
    """Where each seat's cards may lie in a table, the turn without a war first."""
    for wars, rows in enumerate(range(1, MAX_ROWS + 1, down + 1)[: MAX_ROUNDS + 1]):
        if pickup is not Pickup.SORTED:
            yield places_in_pickup((rows, rows), pickup, taker)
            continue
        # Tied cards lie side by side. Of the rest the highest wins, and hidden ones are tried in one order.
        for starts in combinations(range(2 * rows - 1), wars):
            rest = [place for place in range(2 * rows) if place not in starts and place - 1 not in starts]
            for ties in permutations(starts) if len(rest) == 2 * (rows - wars) else ():
                pairs = list(zip(rest[: len(rest) // 2], rest[len(rest) // 2 :], strict=True))[::-1]
                for war, tie in enumerate(ties):
                    pairs.insert(war * (down + 1), (tie, tie + 1))
                takers, others = zip(*pairs, strict=True)
                yield (others, takers) if taker else (takers, others)


@kernel
def _descend(walks: Array, hows: Array, rows: Array, notes: Array, best: Array) -> bool:
    """Go down some levels. Returns whether any are left."""
    walk, how = walks[0], hows[0]
    walk.states = 0
    while walk.count and walk.depth < walk.max_depth and walk.states < STATES_A_CALL:
        here = walk.depth & 1
        _expand(walk, how, rows[here], notes[here], rows[1 - here], notes[1 - here])
        walk.depth += 1
        walk.young = 0
        for state in range(walk.count):
            note = notes[1 - here, state]
            walk.young += (note & YOUNG) != 0
            score = note >> LAID if walk.by_cards else walk.depth
            if score > walk.best and note & SIZE == walk.wanted_size:
                walk.best = score
                for place in range(how.cards):
                    best[place] = rows[1 - here, state * how.cards + place]
    return bool(walk.count and walk.depth < walk.max_depth)


@inline
def _expand(walk: Record, how: Record, rows: Array, notes: Array, out: Array, out_notes: Array) -> None:
    # Young states die within a lap, so they get a small share, and only once the others are dying out.
    old, share = walk.count - walk.young, walk.population // 16 + 1
    keep_young = old <= share
    old_rate, young_rate = walk.population / max(old, 1), share / max(walk.young, 1)
    thinning = old_rate < 1 or young_rate < 1
    count, room = 0, len(out_notes) - 2 * MAX_SHAPES - 1
    for state in range(walk.count):
        note = notes[state]
        if thinning and not happens(walk.generator, young_rate if note & YOUNG else old_rate):
            continue
        if count >= room:
            break
        if walk.war:
            count = undo_war(how, rows, state * how.cards, note, out, out_notes, count, keep_young)
        else:
            count = undo_trick(how.cards, rows, state * how.cards, note, out, out_notes, count)
    walk.thinned |= thinning or count >= room or (walk.war != 0 and not keep_young)
    walk.states += walk.count
    walk.count = count
