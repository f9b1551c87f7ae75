"""Playing many deals: the tuned kernels that fit the rules, then the general one for what they leave."""

from functools import lru_cache
from types import ModuleType

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.kernels.compiling import Array
from bataille.kernels.deals import ENDLESS, LANES, NO_PERIOD, UNPLAYED, Deals, Outcomes
from bataille.kernels.play import beggar_lanes, corse_lanes, crowd, plainly, war_lanes
from bataille.kernels.play.follow import TABLES, Wanted, count_all, follow_all, play_to
from bataille.kernels.play.locks import LockSpace
from bataille.kernels.settings import settings_for
from bataille.kernels.table import RING, new_tables
from bataille.referee.mesh import starts_strong
from bataille.referee.ruling import Limits

MAX_BATCH = 2**15
_NO_SEEDS = np.empty(0, np.int64)
_NO_LIMIT = 2**62
_TUNED = {"war": (war_lanes, crowd), "corse": (beggar_lanes, corse_lanes)}
"""Fastest first. Each has `can_play` and `play`, and leaves `UNPLAYED` the deals that it cannot decide."""


@lru_cache(maxsize=64)
def tuned_kernels(rules: Rules, dealing: Dealing) -> list[ModuleType]:
    return [kernel for kernel in _TUNED.get(rules.family, ()) if kernel.can_play(rules, dealing)]


def deals_per_batch(rules: Rules, dealing: Dealing | None = None) -> int:
    """Some milliseconds of play. It depends on the rules alone, never on the machine."""
    if not GENERAL_KERNEL.applies(rules):
        return LANES
    dealing = dealing or rules.dealing
    tuned = tuned_kernels(rules, dealing)
    if beggar_lanes in tuned:
        work = 2**25  # Its games are so quick that the deals must stay in the processor's cache.
    elif tuned and not _can_mesh_for_good(rules, dealing):
        work = 2**26  # Lanes stand idle as a batch runs out.
    else:
        work = 2**22 // rules.seats
    # A game's length grows with the square of the cards.
    wanted = work // sum(dealing.sizes) ** 2
    return min(max(wanted // LANES, 1) * LANES, MAX_BATCH)


def play_batch(
    rules: Rules,
    deals: Deals,
    max_turns: int,
    *,
    lead_ins: bool = True,
    period: bool = True,
    watch: Array | None = None,
) -> Outcomes:
    """The referee's verdict on each deal.

    Without `lead_ins`, an endless one may have only its `period`. Without `period`, as in `Limits`, a mesh is
    enough. A `watch` lets another thread follow and stop one long game.
    """
    if not GENERAL_KERNEL.applies(rules):
        return plainly.play(rules, deals, Limits(max_turns=max_turns, period=period))
    outcomes, cards = Outcomes.unplayed(deals.count), sum(deals.sizes)
    for tuned in tuned_kernels(rules, deals.dealing) if watch is None else ():
        # Few games that end last this long, and a locked one is better left to the proofs.
        tuned.play(rules, deals, min(max_turns, 8 * cards**2), outcomes, period)
        if lead_ins:
            outcomes.outcome[outcomes.outcome == ENDLESS] = UNPLAYED
        if UNPLAYED not in outcomes.outcome:
            return outcomes
    follow_all(
        settings_for(rules, deals.dealing, deals.leader),
        deals.blocks,
        _seeds(rules, deals),
        Wanted(max_turns, period, lead_ins, np.zeros(2, np.int64) if watch is None else watch),
        outcomes,
        new_tables(TABLES),
        LockSpace.for_games(cards, 0 if rules.has_leader else max_turns),
    )
    return outcomes


def count_batch(rules: Rules, deals: Deals, outcomes: Outcomes, limits: Limits) -> tuple[Array, Array]:
    """Each deal's count: its turn, which is 0 where there is no count, and a row of hand sizes.

    The outcomes must have their lead-ins.
    """
    if not GENERAL_KERNEL.applies(rules):
        return plainly.count(rules, deals, outcomes, limits)
    limit = np.array([limits.turns or _NO_LIMIT, limits.cards or _NO_LIMIT])
    played = np.stack([outcomes.turns, outcomes.cards], axis=1)
    endless = outcomes.outcome == ENDLESS
    cyclic = endless & (outcomes.period != NO_PERIOD)
    # As in the referee, whole laps of a cycle are skipped.
    lead_in = played - cyclic[:, None] * np.stack([outcomes.period.clip(0), outcomes.period_cards], axis=1)
    lap = np.where(cyclic[:, None], np.stack([outcomes.lap, outcomes.lap_cards], axis=1), 1)
    laps = cyclic * np.maximum(((limit - 1 - lead_in) // lap).min(axis=1), 0)
    in_reach = limit[0] <= limits.max_turns or limit[1] <= limits.max_turns * sum(deals.sizes)
    wanted = (cyclic & limits.agreed) | (endless & in_reach) | (limit <= played).any(axis=1)
    turns, hands = np.zeros(deals.count, np.int64), np.zeros((deals.count, len(deals.sizes)), np.int64)
    left = (limit - laps[:, None] * lap) * wanted[:, None]
    count_all(
        settings_for(rules, deals.dealing, deals.leader),
        deals.blocks,
        _seeds(rules, deals),
        np.column_stack([left, np.where(endless & ~cyclic, limits.max_turns, _NO_LIMIT)]),
        turns,
        hands,
        new_tables(1),
    )
    return (turns + laps * lap[:, 0]) * wanted, hands


def state_after(rules: Rules, deals: Deals, index: int, turns: int) -> State:
    """The state of one game that lasts at least that long."""
    if not GENERAL_KERNEL.applies(rules):
        return plainly.state_after(rules, deals, index, turns)
    settings, tables = settings_for(rules, deals.dealing, deals.leader), new_tables(1)
    play_to(settings, deals.blocks, _seeds(rules, deals), index, turns, tables)
    heads, tails, hands, rank_of = (
        tables["head"][0],
        tables["tail"][0],
        tables["hands"][0],
        settings["rank_of"][0],
    )
    places = (np.arange(heads[seat], tails[seat]) % RING for seat in range(len(deals.sizes)))
    return State(
        tuple(tuple(rank_of[hands[seat, at]].tolist()) for seat, at in enumerate(places)),
        int(tables["leader"][0]),
    )


def _can_mesh_for_good(rules: Rules, dealing: Dealing) -> bool:
    """Whether the pickups suit the number of cards. Most games then mesh, and their periods take long."""
    if not isinstance(rules, WarRules):
        return False
    lower, higher = starts_strong(rules, 0, is_lower_seat=True), starts_strong(rules, 1, is_lower_seat=False)
    return lower is not None and higher is not None and (lower + higher + sum(dealing.sizes)) % 2 == 1


def _seeds(rules: Rules, deals: Deals) -> Array:
    if deals.seeds is None:
        assert not rules.random, "random rules need a seed for each game"
        return _NO_SEEDS
    return deals.seeds
