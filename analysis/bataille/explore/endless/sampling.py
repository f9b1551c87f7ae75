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
from bataille.explore.steps import deals_per_step
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import sample
from bataille.kernels.deals import ENDLESS, LANES, NO_PERIOD, UNDECIDED, Deals
from bataille.kernels.play.batch import play_batch
from bataille.referee.ruling import DEFAULT_MAX_TURNS

BATCHES_FOR_A_PERIOD = 4
"""After so many, and the other methods' share of the time, a deal with a mesh and no period will do."""
MAX_LAYER = 24
"""Cards. Larger decks seldom give a cycle that can be stacked."""


def endless_among(deals: Deals, rules: Rules) -> tuple[Iterator[State], Iterator[State]]:
    """Those with a known period, the shortest first, and those whose hands mesh.

    To keep the job short, only a few meshed games are followed for a period, and only one undecided game.
    """
    budget = min(8 * sum(deals.sizes) ** 2, DEFAULT_MAX_TURNS)
    outcomes = play_batch(rules, deals, budget, lead_ins=False, period=False)
    endless, undecided = (np.flatnonzero(outcomes.outcome == verdict) for verdict in (ENDLESS, UNDECIDED))
    periods = outcomes.period[endless]
    cyclic, meshed = endless[periods != NO_PERIOD], endless[periods == NO_PERIOD]
    # Unsigned, so that a period too long to be written comes last.
    cyclic = cyclic[np.argsort(outcomes.period[cyclic].astype(np.uint64), kind="stable")]
    for followed, turns in (
        (meshed[: DEFAULT_MAX_TURNS // budget], budget),
        (undecided[:1], DEFAULT_MAX_TURNS),
    ):
        if len(followed) and not len(cyclic):
            played = play_batch(rules, Deals.of(deals.orders(followed), deals.dealing), turns)
            cyclic = followed[played.outcome == ENDLESS]
    return map(deals.state, cyclic.tolist()), map(deals.state, meshed.tolist())


class ShuffledDeals:
    share = 1

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed

    def jobs(self) -> Iterator[Job]:
        return (partial(self._look, batch) for batch in count())

    def _look(self, batch: int) -> Iterable[Proposal]:
        size = deals_per_step(self._rules)
        deals = sample(self._rules.dealing, self._seed, batch * size, (batch + 1) * size)
        cyclic, meshed = endless_among(deals, self._rules)
        last_resort = (Proposal(state, meshed=True) for state in meshed if batch >= BATCHES_FOR_A_PERIOD)
        return chain([Proposal(deals=deals.count)], map(Proposal, cyclic), last_resort)


def _rising(dealing: Dealing, rules: Rules) -> list[int]:
    """The deck's ranks, from the worst up."""
    return sorted(set(dealing.cards), key=rules.strengths.__getitem__)


def layers_of(rules: Rules) -> list[Dealing]:
    """The small decks that the rules' deck is made of, a few ranks at a time, and that deal out evenly."""
    dealing, seats = rules.dealing, rules.seats
    copies = Counter(dealing.cards)
    if dealing.aside or len(set(dealing.sizes)) > 1 or len(set(copies.values())) > 1:
        return []
    each, lowest = dealing.cards.count(dealing.cards[0]), _rising(dealing, rules)
    return [
        Dealing(deck_of("", lowest[:ranks], each).cards, (ranks * each // seats,) * seats)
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
        endless, _ = endless_among(sample(layer, seed, 0, 2**20 // len(layer.cards) ** 2), self._rules)
        stackable = [state for deal in islice(endless, 4) for state in self._even_states(deal, layer)]
        if not stackable:
            return ()
        chance, dealing = Chance(seed), self._rules.dealing
        ranks, height = np.array(_rising(dealing, self._rules)), len(set(layer.cards))
        stacks = [
            np.hstack(
                [ranks[stackable[chance.below(len(stackable))] + low] for low in range(0, len(ranks), height)]
            )
            for _ in range(LANES)
        ]
        endless, _ = endless_among(Deals.of(np.reshape(stacks, (LANES, -1)), dealing), self._rules)
        return map(Proposal, endless)

    def _even_states(self, deal: State, layer: Dealing) -> list[Array]:
        """The states with equal hands that come once a deal has settled, as ranks from 0 by [seat, place]."""
        cards = len(layer.cards)
        turns = islice(turns_from(game_for(self._rules), deal), 4 * cards, 8 * cards)
        place = np.vectorize(_rising(layer, self._rules).index)
        return [place(after.hands) for _, after in turns if after and after.sizes == layer.sizes]
