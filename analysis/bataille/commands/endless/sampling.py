"""Endless deals met by chance: by sampling the deck, or by sampling a small deck and stacking its cycles."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing, deck_of
from bataille.cards.state import State
from bataille.commands.endless.methods import Job, JobOutput, Notes, Proposal, round_size
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import sample
from bataille.kernels.deals import ENDLESS, LANES, NO_PERIOD, UNDECIDED, Deals
from bataille.kernels.play.batch import deals_per_batch
from bataille.playing.batches import play_batch
from bataille.referee.ruling import DEFAULT_MAX_TURNS

FULL_SHARE = 8
"""The most units of work (see `Method`) that sampling gets: as many as the search for laps or pieces."""
EARLY_ROUNDS = 16
"""After this many rounds sampling has met the common cycles, so its share of the work falls to 1."""
ROUNDS_FOR_A_PERIOD = 3
"""From this round on, also accept a deal that a mesh proves endless but whose period is unknown."""
PROPOSALS_A_JOB = 32
"""Caps a job's finds: where most deals are endless, the referee would be too slow to replay them all."""
MAX_LAYER = 24
"""The most cards in a small deck for `Stacking`. Larger decks seldom give a cycle that can be stacked."""


def endless_among(deals: Deals, rules: Rules) -> tuple[list[State], list[State]]:
    """Pick out some endless deals: those with a known period, and those proved endless only by a mesh.

    If no period is known, play a few meshed games further to find one, and failing that one undecided game.
    """
    budget = min(8 * sum(deals.sizes) ** 2, DEFAULT_MAX_TURNS)
    outcomes = play_batch(rules, deals, budget, lead_ins=False, period=False)
    endless, undecided = (np.flatnonzero(outcomes.outcome == verdict) for verdict in (ENDLESS, UNDECIDED))
    periods = outcomes.period[endless]
    cyclic, meshed = endless[periods != NO_PERIOD], endless[periods == NO_PERIOD]
    # Sort as unsigned, so that the negative mark of a period too long for 64 bits comes last.
    shortest = cyclic[np.argsort(outcomes.period[cyclic].astype(np.uint64), kind="stable")]
    # Take the shortest periods, then the first few deals of any period, so that long cycles are found too.
    chosen = [*shortest[:PROPOSALS_A_JOB].tolist(), *cyclic[:PROPOSALS_A_JOB].tolist()]
    for followed, turns in (
        (meshed[: DEFAULT_MAX_TURNS // budget], budget),
        (undecided[:1], DEFAULT_MAX_TURNS),
    ):
        if len(followed) and not chosen:
            played = play_batch(rules, Deals.of(deals.orders(followed), deals.dealing), turns)
            chosen = followed[played.outcome == ENDLESS][:PROPOSALS_A_JOB].tolist()
    only_meshed = meshed[:PROPOSALS_A_JOB].tolist()
    return list(map(deals.state, dict.fromkeys(chosen))), list(map(deals.state, only_meshed))


@dataclass(frozen=True)
class ShuffledDeals:
    """Plays shuffled deals. One batch is one unit of work."""

    rules: Rules
    seed: int
    early_share: int

    def warm_up(self) -> None:
        if GENERAL_KERNEL.applies(self.rules):
            self._play(0, 0)

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]:
        share = self.early_share if round_ < EARLY_ROUNDS else 1
        return (partial(self._play, round_, index) for index in range(share * round_size(round_)))

    def _play(self, round_: int, index: int) -> JobOutput:
        seed = derive(self.seed, Stream.SEARCH, round_, index)
        deals = sample(self.rules.dealing, seed, 0, deals_per_batch(self.rules))
        cyclic, meshed = endless_among(deals, self.rules)
        proposals = list(map(Proposal, cyclic))
        if round_ >= ROUNDS_FOR_A_PERIOD:
            proposals += [Proposal(state, meshed=True) for state in meshed]
        return JobOutput(tuple(proposals), deals=deals.count)


def _rising(dealing: Dealing, rules: Rules) -> list[int]:
    return sorted(set(dealing.cards), key=rules.strengths.__getitem__)


def layers_of(rules: Rules) -> list[Dealing]:
    """The small decks, made of the lowest few ranks, that divide the whole deck and deal out evenly."""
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


@dataclass(frozen=True)
class Stacking:
    """Builds an endless deal from endless deals of small decks (*layers*), each with its own ranks.

    Some cycles of War have equal hands again each time that the hands have been played through. Laid one
    under another, such deals never mix, as Delahaye and Mathieu noticed. This method's share is 1.
    """

    rules: Rules
    seed: int

    def warm_up(self) -> None:
        """Nothing to do: `ShuffledDeals` loads the same kernels."""

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]:
        layers = layers_of(self.rules)
        for index in range(round_size(round_)):
            layer = layers[(round_ + index) % len(layers)]
            yield partial(self._stack, layer, derive(self.seed, Stream.SEARCH, round_, index))

    def _stack(self, layer: Dealing, seed: int) -> JobOutput:
        endless, _ = endless_among(sample(layer, seed, 0, 2**20 // len(layer.cards) ** 2), self.rules)
        stackable = [state for deal in endless[:4] for state in self._even_states(deal, layer)]
        if not stackable:
            return JobOutput()
        chance, dealing = Chance(seed), self.rules.dealing
        ranks, height = np.array(_rising(dealing, self.rules)), len(set(layer.cards))
        # A stack has a random small cycle for each band of ranks, shifted up to that band.
        stacks = [
            np.hstack(
                [ranks[stackable[chance.below(len(stackable))] + low] for low in range(0, len(ranks), height)]
            )
            for _ in range(LANES)
        ]
        endless, _ = endless_among(Deals.of(np.reshape(stacks, (LANES, -1)), dealing), self.rules)
        return JobOutput(tuple(map(Proposal, endless)))

    def _even_states(self, deal: State, layer: Dealing) -> list[Array]:
        """The states with equal hands, well into the endless game of `deal`, with ranks renumbered from 0."""
        cards = len(layer.cards)
        turns = islice(turns_from(game_for(self.rules), deal), 4 * cards, 8 * cards)
        place = np.vectorize(_rising(layer, self.rules).index)
        return [place(after.hands) for _, after in turns if after and after.sizes == layer.sizes]
