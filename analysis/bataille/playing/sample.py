"""Odds that only playing can tell: who wins, with which cards, how soon, and whether a limit changes it.

Nothing here needs NumPy. `plainly` and `in_bulk` play the same games of a sample, and give the same tally.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from bataille.cards.deck import game_seed, sampled_deal
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.commands.odds.answer import Holding, Lead, SampledOdds
from bataille.games.game import Turn
from bataille.games.options import for_seat
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.notation.spelling import is_numeric, write_card
from bataille.playing.estimates import Estimate, mean_of, share_of, usual_and_long
from bataille.playing.handover import say_if_slow, why_slow
from bataille.referee.judge import count_at_limit, judge
from bataille.referee.ruling import DRAW, ENDLESS, UNDECIDED, Clock, Count, Limits, Verdict

USUAL_LIMITS = 10, 25, 50, 100, 200, 400


@dataclass(frozen=True)
class Tally:
    """Games, counted in several ways. An outcome is the winner's seat, `DRAW`, `ENDLESS` or `UNDECIDED`."""

    outcomes: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    """The games that end, by their length in turns."""
    cards: Counter[int] = field(default_factory=Counter)
    """The games that end, by the cards laid."""
    key_cards: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """Each game once for each seat: by that seat, the key cards dealt to it, and the outcome."""
    counts: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """The games that reach a limit: by that limit, the outcome of its count, and that of playing on."""

    def __add__(self, other: Self) -> "Tally":
        return Tally(*(counter + vars(other)[name] for name, counter in vars(self).items()))


@dataclass(frozen=True)
class Sample:
    """The numbered games that answer a question of `odds`."""

    rules: Rules
    limits: Limits
    seed: int
    start: State | Holds | None = None
    """The position that every game starts from, or the cards that each deal must hold. None for any deal."""
    judged: tuple[int, ...] = ()
    """The limits, in turns, whose effect is wanted."""
    clock: Clock | None = None

    @cached_property
    def key_card(self) -> int | None:
        return None if isinstance(self.start, State) else self.rules.key_card(self.rules.dealing.cards)

    @cached_property
    def led_by_first_seat(self) -> Self:
        """The kernels have seat 1 lead, so the table is turned for play. `odds_from` turns it back."""
        if not isinstance(self.start, State) or not (first := self.start.leader):
            return self
        turned: dict[str, Any] = {
            name: tuple(for_seat(values, seat) for seat in range(first, first + self.rules.seats))
            for name, option in self.rules.options().items()
            if option.kind.by_seat and (values := getattr(self.rules, name))
        }
        return replace(self, rules=replace(self.rules, **turned), start=self.start.led_by_first_seat())

    def odds_from(self, tally: Tally) -> SampledOdds:
        """The estimates from a tally of one game or more."""
        rules, games = self.rules, tally.outcomes.total()
        leader = self.start.leader if isinstance(self.start, State) else 0
        seats = [(seat - leader) % rules.seats + 1 for seat in range(rules.seats)]
        numeric = is_numeric(rules.deck_in_use.cards) and not rules.plain_alike
        usual, long = usual_and_long(tally.cards)
        return SampledOdds(
            games=games,
            seed=self.seed,
            wins=tuple(share_of(tally.outcomes[seat], games) for seat in seats),
            draws=share_of(tally.outcomes[DRAW], games),
            endless=share_of(tally.outcomes[ENDLESS], games),
            undecided=share_of(tally.outcomes[UNDECIDED], games),
            mean_turns=_mean(tally.turns),
            mean_cards=_mean(tally.cards),
            key_card=None if self.key_card is None else write_card(self.key_card, numeric),
            holdings=tuple(
                Holding(held, tuple(_wins_with(tally, seat, held) for seat in seats))
                for held in sorted({held for _, held, _ in tally.key_cards})
            ),
            leads=tuple(_lead(tally, turns) for turns in self.judged),
            usual_cards=usual,
            long_cards=long,
            finished=share_of(self.clock.finished(tally.cards), games) if self.clock else None,
        )


def _mean(lengths: Counter[int]) -> Estimate | None:
    return mean_of(*(sum(length**power * games for length, games in lengths.items()) for power in range(3)))


def _share_if_any(hits: int, trials: int) -> Estimate | None:
    return share_of(hits, trials) if trials else None


def _wins_with(tally: Tally, seat: int, held: int) -> Estimate | None:
    dealt = sum(games for (*holding, _), games in tally.key_cards.items() if holding == [seat, held])
    return _share_if_any(tally.key_cards[seat, held, seat], dealt)


def _lead(tally: Tally, turns: int) -> Lead:
    stopped = led = led_and_won = changed = 0
    for (limit, on_the_count, outcome), games in tally.counts.items():
        if limit != turns:
            continue
        stopped += games
        if outcome > DRAW and on_the_count > DRAW:
            led += games
        if outcome > DRAW and on_the_count == outcome:
            led_and_won += games
        elif outcome > DRAW:
            changed += games
    won = sum(games for outcome, games in tally.outcomes.items() if outcome > DRAW)
    return Lead(
        turns,
        stopped=share_of(stopped, tally.outcomes.total()),
        leader_wins=_share_if_any(led_and_won, led),
        same_winner=_share_if_any(won - changed, won),
    )


def add_game(tally: Tally, sample: Sample, number: int, tick: Callable[[], object] = lambda: None) -> None:
    """Play the game of that number, and count it. `tick` is called at each turn, and may raise to give up."""
    sample = sample.led_by_first_seat
    deal, seed = _deal(sample, number), game_seed(sample.seed, number)
    counts: dict[int, Count | None] = {}

    def watch(turns: int, turn: Turn) -> None:
        tick()
        if turns in sample.judged and turn.after and not turn.after.over:
            counts[turns] = Count(turns, turn.after.sizes)

    ruling = judge(deal, sample.rules, sample.limits, seed, watch=watch)
    if ruling.verdict is Verdict.ENDLESS:
        # A proof stops play, perhaps before a limit that the game goes on to reach.
        for turns in set(sample.judged) - set(counts):
            counts[turns] = count_at_limit(
                game_for(sample.rules), deal, ruling, Limits(turns, max_turns=turns)
            )
    tally.outcomes[ruling.outcome] += 1
    if ruling.verdict is Verdict.ENDS:
        tally.turns[ruling.turns] += 1
        tally.cards[ruling.cards] += 1
    if sample.key_card is not None:
        for seat, hand in enumerate(deal.hands, 1):
            tally.key_cards[seat, hand.count(sample.key_card), ruling.outcome] += 1
    for count in filter(None, counts.values()):
        tally.counts[count.turns, count.winner or DRAW, ruling.outcome] += 1


def _deal(sample: Sample, number: int) -> State:
    if isinstance(sample.start, Holds):
        return sample.start.sampled_deal(sample.seed, number)
    return sample.start or sampled_deal(sample.rules.dealing, sample.seed, number)


FEW_GAMES, PLAIN_SECONDS = 1000, 4
"""So few games are tried without the kernels for that long, since compiling them would take longer."""
STEP_SECONDS = 0.1


def odds_in_steps(sample: Sample, games: int, workers: int | None) -> Iterator[SampledOdds]:
    """The last step is the whole sample, whose odds are the same however it was played."""
    if games <= FEW_GAMES:
        with suppress(TimeoutError):
            yield from _plain_steps(sample, games, patience=PLAIN_SECONDS)
            return
    if why_slow(sample.rules):
        say_if_slow(sample.rules)
        yield from _plain_steps(sample, games)
    else:
        from bataille.playing.sampler import tallies

        yield from map(sample.odds_from, tallies(sample, games, workers))


def _plain_steps(sample: Sample, games: int, patience: float | None = None) -> Iterator[SampledOdds]:
    """After `patience` seconds it raises `TimeoutError`, unless no kernel could take over."""
    tally, began = Tally(), time.monotonic()
    last_step = began

    def tick() -> None:
        if patience and time.monotonic() - began > patience and not why_slow(sample.rules):
            raise TimeoutError

    for number in range(games):
        add_game(tally, sample, number, tick)
        if number == games - 1 or time.monotonic() - last_step > STEP_SECONDS:
            yield sample.odds_from(tally)
            last_step = time.monotonic()
