"""Odds that only playing can tell: who wins, with which cards, and whether a limit changes it."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.options import for_seat
from bataille.games.rules import Rules
from bataille.kernels.dealer import game_seeds, sample
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, Deals
from bataille.kernels.play.batch import deals_per_batch, play_batch
from bataille.notation.spelling import is_numeric, write_card
from bataille.referee.ruling import Limits
from bataille.runs.progress import Progress
from bataille.theory.batches import in_batches, outcomes_at
from bataille.theory.estimates import Estimate, mean_of, share_of
from bataille.theory.odds.answer import Holding, Lead, SampledOdds

USUAL_LIMITS = 10, 25, 50, 100, 200, 400
Counts = Counter[Hashable]


@dataclass(frozen=True)
class Sampling:
    rules: Rules
    deal: State | None
    """If given, every game starts from it, and only chance differs."""
    limits: Limits
    seed: int

    def odds(
        self, games: int, workers: int | None, progress: Callable[[Progress], None] | None
    ) -> SampledOdds:
        if self.deal and (leader := self.deal.leader):
            # The kernels have seat 1 lead, so the table is turned, and the answer turned back.
            turned = self._led_by_first_seat(self.deal).odds(games, workers, progress)
            return replace(turned, wins=turned.wins[-leader:] + turned.wins[:-leader])
        tally: Counts = Counter()
        for batch in in_batches(self._tally, games, deals_per_batch(self.rules), workers, progress):
            tally.update(batch)
        seats = range(1, self.rules.seats + 1)
        key, deck = self._key_card, self.rules.dealing.cards
        return SampledOdds(
            games=games,
            seed=self.seed,
            wins=tuple(share_of(tally["outcome", seat], games) for seat in seats),
            draws=share_of(tally["outcome", DRAW], games),
            endless=share_of(tally["outcome", ENDLESS], games),
            undecided=share_of(tally["outcome", UNDECIDED], games),
            mean_turns=mean_of(tally["ended"], tally["turns", 1], tally["turns", 2]),
            mean_cards=mean_of(tally["ended"], tally["cards", 1], tally["cards", 2]),
            key_card=None
            if key is None
            else write_card(key, is_numeric(self.rules.deck_in_use.cards) and not self.rules.plain_alike),
            holdings=tuple(
                Holding(held, tuple(_wins_with(tally, seat, held) for seat in seats))
                for held in range(len(deck) + 1)
                if any(tally["held", seat, held] for seat in seats)
            ),
            leads=tuple(_lead(tally, turns, games) for turns in self._turn_limits),
        )

    def _led_by_first_seat(self, deal: State) -> "Sampling":
        seats = range(deal.leader, deal.leader + self.rules.seats)
        turned: dict[str, Any] = {
            name: tuple(for_seat(values, seat) for seat in seats)
            for name, option in self.rules.options().items()
            if option.kind.by_seat and (values := getattr(self.rules, name))
        }
        return replace(self, rules=replace(self.rules, **turned), deal=deal.led_by_first_seat())

    @property
    def _key_card(self) -> int | None:
        return None if self.deal else self.rules.key_card(self.rules.dealing.cards)

    @property
    def _turn_limits(self) -> tuple[int, ...]:
        if self.limits.turns:
            return (self.limits.turns,)
        return tuple(turns for turns in USUAL_LIMITS if turns <= self.limits.max_turns)

    def _deals(self, start: int, stop: int) -> Deals:
        if self.deal is None:
            return sample(self.rules.dealing, self.seed, start, stop, self.rules.random)
        dealing = Dealing(tuple(sorted(self.deal.cards)), self.deal.sizes)
        orders = np.tile(self.deal.cards, (stop - start, 1))
        return Deals.of(orders, dealing, game_seeds(self.seed, start, stop))

    def _tally(self, start: int, stop: int) -> Counts:
        deals = self._deals(start, stop)
        outcomes = play_batch(self.rules, deals, self.limits.max_turns)
        outcome = outcomes.outcome
        ended, won = outcome >= DRAW, outcome > DRAW
        tally: Counts = Counter(("outcome", seat) for seat in outcome.tolist())
        tally["ended"], tally["won"] = int(ended.sum()), int(won.sum())
        for name, lengths in (
            ("turns", outcomes.turns[ended].tolist()),
            ("cards", outcomes.cards[ended].tolist()),
        ):
            tally[name, 1], tally[name, 2] = sum(lengths), sum(length**2 for length in lengths)
        if self._key_card is not None:
            is_key = deals.orders(np.arange(deals.count)) == self._key_card
            hands = np.split(is_key, list(accumulate(deals.sizes[:-1])), axis=1)
            for seat, held in enumerate((hand.sum(axis=1) for hand in hands), 1):
                tally.update(("held", seat, cards) for cards in held.tolist())
                tally.update(("won", seat, cards) for cards in held[outcome == seat].tolist())
        for turns in self._turn_limits:
            stopped, limited = outcomes_at(turns, self.rules, deals, outcomes)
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
