"""Playing a sample of games and tallying them for `odds`. NumPy is loaded only if a kernel takes over."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from bataille.cards.deck import game_seed, sampled_deal
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.games.game import Turn
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.playing.deals import is_near, ruling_on
from bataille.playing.handover import LOAD_SECONDS, handover_for, plain_seconds, say_if_slow
from bataille.referee.judge import count_at_limit, judge
from bataille.referee.ruling import DRAW, Count, Limits, Verdict
from bataille.runs.progress import Throttle


@dataclass(frozen=True)
class Tally:
    """Games, counted in several ways. An outcome is the winner's seat, `DRAW`, `ENDLESS` or `UNDECIDED`."""

    outcomes: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    """The games that end, by their length in turns."""
    cards: Counter[int] = field(default_factory=Counter)
    """The games that end, by the cards laid."""
    key_cards: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """Games by (seat, copies of `Sample.key_card` dealt to that seat, outcome). Each counts once a seat."""
    counts: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """Games still going at a limit, by (limit in turns, outcome if counted there, outcome if played out)."""
    agreed: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """Games by (outcome under the agreed limit, whether the game was still going at that limit)."""

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def update(self, other: "Tally") -> None:
        for name, counter in vars(self).items():
            counter.update(vars(other)[name])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(counter + vars(other)[name] for name, counter in vars(self).items()))


@dataclass(frozen=True)
class Sample:
    rules: Rules
    limits: Limits
    seed: int
    start: State | Holds | None = None
    """The position that every game starts from, or the cards that each deal must hold. None for any deal."""
    judged: tuple[int, ...] = ()
    """The turns at which to count the cards, to show how stopping there would change the winner."""
    agreed: Limits | None = None
    """The players' agreed limit, if any. It is kept out of `limits`, so that games are also played out."""

    @cached_property
    def key_card(self) -> int | None:
        return None if isinstance(self.start, State) else self.rules.key_card(self.rules.dealing.cards)

    def play(self, tally: Tally, games: int, workers: int | None = 1) -> Iterator[None]:
        """Play until `tally` holds `games` games, yielding several times a second and at the end.

        With one worker the games are added in order, so a caller may leave off and go on later.
        """
        handover, throttle = handover_for(self.rules), Throttle()
        cards = len(self.start.cards if isinstance(self.start, State) else self.rules.dealing.cards)
        if plain_seconds(games - tally.games, cards) > LOAD_SECONDS:
            say_if_slow(self.rules)
        while (played := tally.games) < games:
            plainly, compiled = (
                partial(self._plainly, played),
                partial(self._compiled, played, games, workers),
            )
            for part in handover.play(self.rules, plainly, compiled, plain_seconds(games - played, cards)):
                tally.update(part)
                if tally.games == games or throttle.is_due():
                    yield

    def _compiled(self, first: int, games: int, workers: int | None) -> Iterator[Tally]:
        from bataille.playing.sampler import sample_tallies

        return sample_tallies(self, first, games, workers)

    def _plainly(self, number: int, most_turns: int) -> Iterator[Tally] | None:
        deal, seed, tally = self._deal(number), game_seed(self.seed, number), Tally()
        counts: dict[int, Count | None] = {}

        def watch(turns: int, turn: Turn) -> None:
            if turns in self.judged and turn.after and not turn.after.over:
                counts[turns] = Count(turns, turn.after.sizes)

        limits = replace(self.limits, max_turns=min(self.limits.max_turns, most_turns))
        ruling = judge(deal, self.rules, limits, seed, watch=watch)
        if ruling.verdict is Verdict.UNDECIDED and limits != self.limits:
            return None
        if ruling.verdict is Verdict.ENDLESS:
            # A proof stops play, perhaps before a limit that the game goes on to reach.
            for turns in set(self.judged) - set(counts):
                counts[turns] = count_at_limit(
                    game_for(self.rules), deal, ruling, Limits(turns, max_turns=turns)
                )
        tally.outcomes[ruling.outcome] += 1
        if ruling.verdict is Verdict.ENDS:
            tally.turns[ruling.turns] += 1
            tally.cards[ruling.cards] += 1
        if self.key_card is not None:
            for seat, hand in enumerate(deal.hands, 1):
                tally.key_cards[seat, hand.count(self.key_card), ruling.outcome] += 1
        for count in filter(None, counts.values()):
            tally.counts[count.turns, count.winner or DRAW, ruling.outcome] += 1
        if self.agreed:
            if is_near(self.agreed):
                game = game_for(self.rules, seed)
                ruling = ruling._replace(at_limit=count_at_limit(game, deal, ruling, self.agreed))
            else:
                ruling = ruling_on(Case(deal, self.rules, self.agreed, seed))
            tally.agreed[ruling.agreed_outcome, ruling.at_limit is not None] += 1
        return iter([tally])

    def _deal(self, number: int) -> State:
        if isinstance(self.start, Holds):
            return self.start.sampled_deal(self.seed, number)
        return self.start or sampled_deal(self.rules.dealing, self.seed, number)
