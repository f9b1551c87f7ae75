"""What `solve` answers, and its text. Seats count from 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bataille.formats.options import write_rules
from bataille.formats.results import Summary, write_fraction
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.telling.figures import columns, terms_lines
from bataille.words.language import Language, language

if TYPE_CHECKING:
    from sympy import Rational

CHOSEN = "chosen"
"""The `--pickup` that lets the taker choose the order. Only `solve` accepts it: it is never in `Rules`."""
WIDEST_SOLUTION = 60
"""The text omits a fraction with more characters than this. The JSON still has it."""


@dataclass(frozen=True)
class RandomSolution(Summary):
    """The exact odds of a game in which won cards are shuffled before they go under."""

    rules: WarRules
    deal: str | None
    """None for a whole deck."""
    deals: int
    expected_turns: "Rational"
    wins: "tuple[Rational, ...]"
    draws: "Rational"
    seed: int | None = None
    """The seed that dealt the cards, if one did."""

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        yield from _dealt(self, words)
        yield from _random(self, words)
        yield from terms_lines(self.rules, words, dealt=not self.deal or self.seed is not None)


@dataclass(frozen=True)
class Choice:
    """The best pickup at one turn."""

    taker: int
    order: str
    """The won cards, in the order in which they go under."""
    state: str
    """Both hands after the pickup."""


@dataclass(frozen=True)
class ChosenSolution(Summary):
    """The outcome of best play, when both players see both hands."""

    rules: WarRules
    """If only one seat chooses, `rules.pickup` is the other seat's fixed order."""
    deal: str | None
    """None for a whole deck or a sample."""
    deals: int
    wins: tuple[int, ...]
    draws: int
    turns: int | None
    """The turns of the forced win or, over many deals, of the longest one. None if there is no win."""
    line: tuple[Choice, ...]
    """For one deal: the best choices, up to the last turn or the first repeat."""
    chooser: int | None = None
    """The one seat that chooses, or None if both do."""
    exact: bool = True
    """False if wins were only searched for. Each is still proved, but a quicker one may exist."""
    undecided: int = 0
    """Deals for which the search found no win."""
    seed: int | None = None
    """The seed that dealt the cards, if one did."""

    @property
    def pickup(self) -> str:
        """The value of `--pickup` that asks for this solution."""
        if self.chooser is None:
            return CHOSEN
        return ",".join(CHOSEN if seat == self.chooser else str(self.rules.pickup[0]) for seat in (1, 2))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rules": write_rules(self.rules) | {"pickup": self.pickup}}

    def _lines(self, lang: str) -> Iterator[str]:
        words, dealt = language(lang), not self.deal or self.seed is not None
        yield from _dealt(self, words)
        if seat := self.chooser:
            yield words.say("solve.reply", seat=seat, other=3 - seat, order=self.rules.pickup[0])
        yield from (_deal if self.deal else _deck if self.exact else _sample)(self, words)
        yield from terms_lines(self.rules, words, dealt=dealt, pickup=self.pickup, players_choose=True)


def _dealt(solution: RandomSolution | ChosenSolution, words: Language) -> Iterator[str]:
    if solution.deal and solution.seed is not None:
        yield words.say("answer.dealt", seed=str(solution.seed), deal=words.cards(solution.deal))


def _random(solution: RandomSolution, words: Language) -> Iterator[str]:
    shuffles = "random" if solution.rules.pickups_used == {Pickup.RANDOM} else "mixed"
    key = f"solve.{shuffles}_deal" if solution.deal else f"solve.{shuffles}_deck"
    yield words.say(key, deal=words.cards(solution.deal or ""), deals=solution.deals)
    values = {
        words.say("solve.mean_turns"): solution.expected_turns,
        **{words.say("theory.seat_wins", seat=seat): chance for seat, chance in enumerate(solution.wins, 1)},
        words.say("theory.draw"): solution.draws,
    }
    rows = [
        (name, words.figure(float(value), ".6f"), _fraction(value, words)) for name, value in values.items()
    ]
    yield from columns(rows, "<><")
    yield words.say("solve.all_end")


def _fraction(value: "Rational", words: Language) -> str:
    written = write_fraction(value)
    if len(written) > WIDEST_SOLUTION:
        return words.say("solve.long_fraction", digits=len(written) - 1)
    return written


def _deck(solution: ChosenSolution, words: Language) -> Iterator[str]:
    yield words.say("solve.chosen_deck", deals=solution.deals)
    counts = {words.say("theory.seat_wins", seat=seat): deals for seat, deals in enumerate(solution.wins, 1)}
    counts[words.say("solve.drawn")] = solution.draws
    yield from columns([(outcome, words.number(deals)) for outcome, deals in counts.items()])
    if solution.turns:
        yield words.say("solve.longest", turns=solution.turns)


def _sample(solution: ChosenSolution, words: Language) -> Iterator[str]:
    yield words.say("solve.sample", deals=solution.deals, seed=str(solution.seed))
    counts = {"solve.sample_won": sum(solution.wins), "solve.sample_undecided": solution.undecided}
    rows = [(words.say(key, seat=solution.chooser), words.number(n)) for key, n in counts.items()]
    yield from columns(rows)
    if solution.turns:
        yield words.say("solve.longest_line", turns=solution.turns)


def _deal(solution: ChosenSolution, words: Language) -> Iterator[str]:
    if not solution.exact:
        key = "solve.line_found" if solution.turns else "solve.no_line"
        yield words.say(key, seat=solution.chooser, turns=solution.turns)
    elif solution.turns:
        yield words.say("solve.chosen_win", seat=solution.wins.index(1) + 1, turns=solution.turns)
    else:
        yield words.say("solve.chosen_draw")
    if solution.line:
        heading = [words.say(f"solve.{column}") for column in ("turn", "taker", "order", "hands")]
        rows = []
        for turn, best in enumerate(solution.line, 1):
            taker = words.say("theory.seat", seat=best.taker)
            rows.append((str(turn), taker, words.cards(best.order), words.cards(best.state)))
        yield from columns([heading, *rows], "><")
        states = [solution.deal, *(best.state for best in solution.line)]
        if (first := states.index(states[-1])) < len(rows):
            yield words.say("solve.repeats" if first else "solve.deal_repeats", turn=first)
        else:
            yield words.say("solve.last_turn", turn=len(rows) + 1)
