"""Odds that only playing can tell: who wins, with which cards, and whether a limit changes it."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from bataille.cards.state import State
from bataille.explore.sampler import Batch, Sampler, tallied
from bataille.games.options import for_seat
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.notation.spelling import is_numeric, write_card
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.theory.counts import outcomes_at
from bataille.theory.estimates import Estimate, mean_of, share_of
from bataille.theory.odds.answer import Holding, Lead, SampledOdds

USUAL_LIMITS = 10, 25, 50, 100, 200, 400
Counts = Counter[Hashable]
"""Games, counted under keys such as ("held", seat, cards), and sums of their lengths to the power 1 or 2."""


def sampled_odds(
    rules: Rules, deal: State | None, limits: Limits, seed: int, games: int, run_options: RunOptions
) -> SampledOdds:
    """With a `deal`, every game starts from it, and only chance differs."""
    if deal and (leader := deal.leader):
        # The kernels have seat 1 lead, so the table is turned, and the answer turned back.
        turned = sampled_odds(
            _turned(rules, leader), deal.led_by_first_seat(), limits, seed, games, run_options
        )
        return replace(turned, wins=turned.wins[-leader:] + turned.wins[:-leader])
    key = None if deal else rules.key_card(rules.dealing.cards)
    judged = (
        [limits.turns] if limits.turns else [turns for turns in USUAL_LIMITS if turns <= limits.max_turns]
    )
    sampler = Sampler(rules, limits, seed, deal, lead_ins=True)
    tally = tallied(sampler, partial(_tally, key, judged), games, run_options)
    seats = range(1, rules.seats + 1)
    numeric = is_numeric(rules.deck_in_use.cards) and not rules.plain_alike
    return SampledOdds(
        games=games,
        seed=seed,
        wins=tuple(share_of(tally["outcome", seat], games) for seat in seats),
        draws=share_of(tally["outcome", DRAW], games),
        endless=share_of(tally["outcome", ENDLESS], games),
        undecided=share_of(tally["outcome", UNDECIDED], games),
        mean_turns=mean_of(tally["ended"], tally["turns", 1], tally["turns", 2]),
        mean_cards=mean_of(tally["ended"], tally["cards", 1], tally["cards", 2]),
        key_card=None if key is None else write_card(key, numeric),
        holdings=tuple(
            Holding(held, tuple(_wins_with(tally, seat, held) for seat in seats))
            for held in range(len(rules.dealing.cards) + 1)
            if any(tally["held", seat, held] for seat in seats)
        ),
        leads=tuple(_lead(tally, turns, games) for turns in judged),
    )


def _turned(rules: Rules, first: int) -> Rules:
    """The rules once the table is turned until that seat sits first."""
    turned: dict[str, Any] = {
        name: tuple(for_seat(values, seat) for seat in range(first, first + rules.seats))
        for name, option in rules.options().items()
        if option.kind.by_seat and (values := getattr(rules, name))
    }
    return replace(rules, **turned)


def _tally(key_card: int | None, judged: list[int], batch: Batch) -> Counts:
    deals, outcomes = batch.deals, batch.play()
    outcome = outcomes.outcome
    ended, won = outcome >= DRAW, outcome > DRAW
    tally: Counts = Counter(("outcome", seat) for seat in outcome.tolist())
    tally["ended"], tally["won"] = int(ended.sum()), int(won.sum())
    for name, lengths in {
        "turns": outcomes.turns[ended].tolist(),
        "cards": outcomes.cards[ended].tolist(),
    }.items():
        tally[name, 1], tally[name, 2] = sum(lengths), sum(length**2 for length in lengths)
    if key_card is not None:
        is_key = deals.orders(np.arange(deals.count)) == key_card
        *hands, _set_aside = np.split(is_key, list(accumulate(deals.sizes)), axis=1)
        for seat, held in enumerate((hand.sum(axis=1) for hand in hands), 1):
            tally.update(("held", seat, cards) for cards in held.tolist())
            tally.update(("won", seat, cards) for cards in held[outcome == seat].tolist())
    for turns in judged:
        stopped, limited = outcomes_at(
            replace(batch.sampler.limits, turns=turns), batch.sampler.rules, deals, outcomes
        )
        tally["stopped", turns] = int(stopped.sum())
        led, kept = stopped & won & (limited > DRAW), won & (limited == outcome)
        tally["led", turns], tally["led and won", turns] = int(led.sum()), int((led & kept).sum())
        tally["kept", turns] = int(kept.sum())
    return tally


def _share_if_any(hits: int, trials: int) -> Estimate | None:
    return share_of(hits, trials) if trials else None


def _wins_with(tally: Counts, seat: int, held: int) -> Estimate | None:
    return _share_if_any(tally["won", seat, held], tally["held", seat, held])


def _lead(tally: Counts, turns: int, games: int) -> Lead:
    return Lead(
        turns,
        stopped=share_of(tally["stopped", turns], games),
        leader_wins=_share_if_any(tally["led and won", turns], tally["led", turns]),
        same_winner=_share_if_any(tally["kept", turns], tally["won"]),
    )
