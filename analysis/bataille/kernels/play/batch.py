"""Deals go to the tuned kernels that fit their rules, and the general kernel plays what those leave."""

from contextlib import suppress
from functools import lru_cache
from types import ModuleType
from typing import cast

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.rules import CorseRules, Rules, WarRules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, ENDLESS, LANES, UNPLAYED, Counts, Deals, Outcomes
from bataille.kernels.play import beggar_lanes, corse_lanes, multiplayer, shuffles, war_lanes
from bataille.kernels.play.follow import Wanted, count_all, follow_all, new_watch, play_to
from bataille.kernels.play.proofs import Workspace
from bataille.kernels.play.variant_turn import TurnFailedError, has_kernel
from bataille.kernels.table import RING, kernel_input, new_tables
from bataille.referee.mesh import starts_strong
from bataille.referee.ruling import Limits

MAX_BATCH = 2**15
_NO_LIMIT = 2**62
_TUNED = {"war": (war_lanes, shuffles, multiplayer), "corse": (beggar_lanes, corse_lanes)}
"""Fastest first. Each module has `can_play` and `play`, and leaves `UNPLAYED` what it cannot decide."""


@lru_cache(maxsize=64)
def tuned_kernels(rules: Rules, dealing: Dealing) -> list[ModuleType]:
    return [kernel for kernel in _TUNED.get(rules.family, ()) if kernel.can_play(rules, dealing)]


def deals_per_batch(rules: Rules, dealing: Dealing | None = None) -> int:
    """So many that a call lasts a few milliseconds. It never depends on the machine, so runs can repeat."""
    if not has_kernel(rules):
        return LANES
    dealing = dealing or rules.dealing
    tuned = tuned_kernels(rules, dealing)
    if beggar_lanes in tuned:
        # Games of Beggar-my-neighbour are so quick that their deals must fit the processor's cache.
        work = 2**25
    elif tuned and not _can_mesh_for_good(rules, dealing):
        work = 2**26  # A tuned kernel is partly idle while its last games finish, so it gets long batches.
    elif rules.family == "table":
        # Each job also pays for the deals that hold it to the referee. A small deck's games may be long too.
        work = min(2**24 // rules.seats, 2**12 * sum(dealing.sizes) ** 2)
    else:
        work = 2**22 // rules.seats
    # The length of a game grows with the square of the number of cards.
    wanted = work // sum(dealing.sizes) ** 2
    return min(max(wanted // LANES, 1) * LANES, MAX_BATCH)


def tuned_budget(deals: Deals) -> int:
    """Tuned kernels leave a longer game, which is likely to be endless, to the general kernel's proofs."""
    return 8 * sum(deals.sizes) ** 2


def play_batch(
    rules: Rules,
    deals: Deals,
    max_turns: int,
    *,
    lead_ins: bool = True,
    period: bool = True,
    watch: Array | None = None,
) -> Outcomes:
    """The plain referee's verdicts, under rules that `GENERAL_KERNEL` understands.

    Without `lead_ins`, an endless game may get its period but not the turn at which its cycle starts. With a
    `watch`, only the general kernel plays. If a variant's turn fails, its deal and the rest stay `UNPLAYED`.
    """
    outcomes = Outcomes.unplayed(deals.count)
    for tuned in tuned_kernels(rules, deals.dealing) if watch is None else ():
        tuned.play(rules, deals, min(max_turns, tuned_budget(deals)), outcomes, period)
        if lead_ins:
            outcomes.outcome[outcomes.outcome == ENDLESS] = UNPLAYED
        if UNPLAYED not in outcomes.outcome:
            return outcomes
    wanted = Wanted(max_turns, period, lead_ins, new_watch() if watch is None else watch)
    space = Workspace.for_games(sum(deals.sizes), 0 if rules.has_leader else max_turns)
    with suppress(TurnFailedError):
        follow_all(kernel_input(rules, deals), wanted, outcomes, space)
    return outcomes


def count_batch(rules: Rules, deals: Deals, outcomes: Outcomes, limits: Limits, lead_ins: bool) -> Counts:
    """If the outcomes lack their `lead_ins`, endless games are played all the way to the limit."""
    limit = np.array([limits.turns or _NO_LIMIT, limits.cards or _NO_LIMIT, limits.max_turns, lead_ins])
    counts = Counts.none_in(deals, outcomes)
    fits_lanes = not limits.cards and limits.latest_count <= corse_lanes.MOST_TURNS and deals.count > 1
    if fits_lanes and corse_lanes in tuned_kernels(rules, deals.dealing):
        _count_in_lanes(cast(CorseRules, rules), deals, outcomes, limits.latest_count, counts)
        # The general kernel passes over a game that seems to end before the limit.
        outcomes = outcomes._replace(turns=outcomes.turns * (counts.turns == 0))
    count_all(kernel_input(rules, deals), limit, outcomes, counts, new_tables(1))
    return counts


def _count_in_lanes(rules: CorseRules, deals: Deals, outcomes: Outcomes, turns: int, counts: Counts) -> None:
    """Count the games that end, but only after so many turns."""
    stopped, again = (outcomes.outcome >= DRAW) & (outcomes.turns > turns), Outcomes.unplayed(deals.count)
    again.outcome[:] = np.where(stopped, UNPLAYED, DRAW)
    first = corse_lanes.play(rules, deals, turns - 1, again)
    second = sum(deals.sizes) - first
    counts.turns[:], counts.hands[:, 0], counts.hands[:, 1] = stopped * turns, first, second
    counts.agreed[:] = np.where(stopped, (first > second) + 2 * (second > first), counts.agreed)


def state_after(rules: Rules, deals: Deals, index: int, turns: int) -> State:
    batch, tables = kernel_input(rules, deals), new_tables(1)
    play_to(batch, index, turns, tables)
    table, rank_of = tables[0], batch.settings["rank_of"][0]
    rings = zip(table["hands"][: len(deals.sizes)], table["head"], table["tail"], strict=False)
    hands = (rank_of[ring[np.arange(head, tail) % RING]] for ring, head, tail in rings)
    return State(tuple(tuple(hand.tolist()) for hand in hands), int(table["leader"]))


def _can_mesh_for_good(rules: Rules, dealing: Dealing) -> bool:
    """Whether the mesh proof fits these pickups and cards. Most games then have vast periods."""
    if not isinstance(rules, WarRules):
        return False
    lower, higher = starts_strong(rules, 0, is_lower_seat=True), starts_strong(rules, 1, is_lower_seat=False)
    return lower is not None and higher is not None and (lower + higher + sum(dealing.sizes)) % 2 == 1
