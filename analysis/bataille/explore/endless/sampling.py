"""Endless deals met by chance: in a sample of the deck, or of a part of it that is then stacked."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, islice

import numpy as np

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing, deck_of
from bataille.cards.state import State
from bataille.explore.endless.methods import Job, Proposal
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import sample
from bataille.kernels.deals import ENDLESS, LANES, UNDECIDED, Deals
from bataille.kernels.play.batch import deals_per_batch, play_batch
from bataille.referee.ruling import DEFAULT_MAX_TURNS

MAX_LAYER = 24
"""Cards. Larger decks seldom give a cycle that can be stacked."""


def endless_among(deals: Deals, rules: Rules) -> Iterator[State]:
    """The shortest periods first. Only one of the very long games is followed, to keep the job short."""
    outcomes = play_batch(rules, deals, min(8 * sum(deals.sizes) ** 2, DEFAULT_MAX_TURNS), lead_ins=False)
    endless, undecided = (np.flatnonzero(outcomes.outcome == verdict) for verdict in (ENDLESS, UNDECIDED))
    endless = endless[np.argsort(outcomes.period[endless], kind="stable")]
    if len(undecided) and not len(endless):
        alone = Deals.of(deals.orders(undecided[:1]), deals.dealing)
        endless = undecided[:1][play_batch(rules, alone, DEFAULT_MAX_TURNS).outcome == ENDLESS]
    return map(deals.state, endless.tolist())


class ShuffledDeals:
    share = 1

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed

    def jobs(self) -> Iterator[Job]:
        step = deals_per_batch(self._rules)
        return (partial(self._look, start, start + step) for start in count(0, step))

    def _look(self, start: int, stop: int) -> Iterable[Proposal]:
        deals = sample(self._rules.dealing, self._seed, start, stop)
        return chain([Proposal(deals=deals.count)], map(Proposal, endless_among(deals, self._rules)))


def layers_of(rules: Rules) -> list[Dealing]:
    """The small decks that the rules' deck is made of, a few ranks at a time, and that deal out evenly."""
    dealing, seats = rules.dealing, rules.seats
    copies = Counter(dealing.cards)
    if dealing.aside or len(set(dealing.sizes)) > 1 or len(set(copies.values())) > 1:
        return []
    each = dealing.cards.count(dealing.cards[0])
    return [
        Dealing(deck_of("", range(1, ranks + 1), each).cards, (ranks * each // seats,) * seats)
        for ranks in range(2, min(len(copies) // 2, MAX_LAYER // each) + 1)
        if len(copies) % ranks == 0 and ranks * each % seats == 0
    ]


class Stacking:
    """War only. Some cycles have equal hands again each time that the hands have been played through.

    Laid one under another, such deals never mix, as Delahaye and Mathieu noticed.
    """

    share = 1

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed

    def jobs(self) -> Iterator[Job]:
        return (partial(self._look, layer, index) for index in count() for layer in layers_of(self._rules))

    def _look(self, layer: Dealing, index: int) -> Iterable[Proposal]:
        seed = derive(self._seed, Stream.SEARCH, len(layer.cards), index)
        endless = endless_among(sample(layer, seed, 0, 2**20 // len(layer.cards) ** 2), self._rules)
        stackable = [state for deal in islice(endless, 4) for state in self._even_states(deal, layer)]
        if not stackable:
            return ()
        chance, dealing = Chance(seed), self._rules.dealing
        ranks, height = np.unique(dealing.cards), layer.cards[-1]
        stacks = [
            np.hstack(
                [ranks[stackable[chance.below(len(stackable))] + low] for low in range(0, len(ranks), height)]
            )
            for _ in range(LANES)
        ]
        return map(Proposal, endless_among(Deals.of(np.reshape(stacks, (LANES, -1)), dealing), self._rules))

    def _even_states(self, deal: State, layer: Dealing) -> list[Array]:
        """The states with equal hands that come once a deal has settled, as ranks from 0 by [seat, place]."""
        cards = len(layer.cards)
        turns = islice(turns_from(game_for(self._rules), deal), 4 * cards, 8 * cards)
        return [np.array(after.hands) - 1 for _, after in turns if after and after.sizes == layer.sizes]
