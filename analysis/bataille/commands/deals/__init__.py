"""Finding deals whose games meet given conditions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from time import monotonic
from typing import Unpack

from bataille.amounts import positive_number, whole_number
from bataille.cards.chance import chosen_seed
from bataille.cases.case import Case as Case
from bataille.cases.request import Request
from bataille.commands.deals.conditions import read_conditions, trials
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.terminal import respond, result_printer, tell
from bataille.errors import BatailleError as BatailleError
from bataille.formats.options import RuleOptions, dealt_rules
from bataille.formats.results import Result, Summary, text_of
from bataille.formats.results import Shown as Shown
from bataille.formats.results import as_json as as_json
from bataille.games.choices import Ties as Ties
from bataille.games.game import Turn as Turn
from bataille.games.rules import Rules
from bataille.games.rules import WarRules as WarRules
from bataille.games.shortcuts import IMPOSSIBLE_GAMES as IMPOSSIBLE_GAMES
from bataille.games.war import WarContest as WarContest
from bataille.games.war import ran_short as ran_short
from bataille.playing.deals import ruling_on as ruling_on
from bataille.playing.deals import sifted_seeds as sifted_seeds
from bataille.referee.judge import judge as judge
from bataille.referee.ruling import DRAW as DRAW
from bataille.referee.ruling import ENDLESS as ENDLESS
from bataille.referee.ruling import Limits, pace_of
from bataille.referee.ruling import cards_in as cards_in
from bataille.referee.ruling import clock_of as clock_of
from bataille.runs.progress import Interrupted, Progress, Throttle
from bataille.telling.result import deck_lines, short_answer
from bataille.words.language import language, message

MOST_DEALS = 100_000


@dataclass(frozen=True)
class DealsFound(Summary):
    """What `deals` answers. Iterating over it gives the results."""

    rules: Rules
    found: tuple[Result, ...]
    """Each is what `check` gives for its `seed`. There are fewer than were asked for, if time ran out."""
    seed: int
    """The first seed that was tried."""
    tried: int
    """How many seeds were tried. A later search can go on from `seed + tried`."""
    seconds: float = field(compare=False)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        yield from deck_lines(self.rules, lang)
        for place, result in enumerate(self, 1):
            told = f"{short_answer(result, lang)} (--seed {result.seed})"
            yield words.say("check.short", line=str(place), answer=told)
            yield f"  {words.cards(result.deal)}"


def deals(
    rules: str | Rules | None = None,
    *,
    where: str | Iterable[str] = (),
    count: int = 1,
    seed: int | None = None,
    time: float = 60,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> DealsFound:
    """The first `count` games, among those of `seed` and the seeds after it, that meet every condition.

    `where` has conditions such as "turns=..30", "winner=2" or "endless". A time in "minutes" is at `pace`
    seconds a card. After `time` seconds, the answer holds the games found so far. Under an agreed limit of
    `turns` or `minutes`, "winner" and "draw" go by the count, and "stopped" asks for games that reach it.
    """
    dealt = dealt_rules(Request(rules, options, takes_variants=True).own_rules)
    limits = Limits(turns, minutes, 1 if minutes is None else pace_of(pace))
    conditions = read_conditions(where, dealt, None if pace is None else pace_of(pace), limits)
    count, seconds = whole_number("--count", count, 1, MOST_DEALS), positive_number("--time", time)
    first, began = chosen_seed(seed), monotonic()
    found: list[Result] = []
    tried, throttle = 0, Throttle()

    def so_far() -> DealsFound:
        return DealsFound(dealt, tuple(found), first, tried, round(monotonic() - began, 3))

    try:
        for result in trials(dealt, conditions, first, seconds):
            tried += 1
            if result:
                found.append(result)
            if len(found) == count:
                break
            if progress and throttle.is_due():
                done = min(max(len(found) / count, (monotonic() - began) / seconds), 1)
                note = message("where.progress", found=len(found), tried=tried)
                progress(Progress(done=done, deals=tried, note=note, so_far=so_far()))
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()


@command(
    deals,
    where=Help(
        "CONDITION",
        "ends, endless, draw, short, stopped, winner=2, or a range of turns, cards, minutes, wars "
        "or deepest, such as turns=10..30 or deepest=2.. Give it again for each condition.",
        many=True,
    ),
    count=Help("N", "How many deals to give. Default: 1."),
    seed=Help("N", "The first seed to try. Default: one is drawn and reported."),
    time=Help("SECONDS", "Stop after this long. Default: 60."),
    pace=Help("SECONDS", "Time to lay a card, for --minutes and minutes=. Default: 1."),
    csv="Print a table for a spreadsheet, which check and diagnose read back.",
)
def main(asked: Asked, json: bool, csv: bool, separator: str | None, lang: str) -> None:
    """Give deals to order, with their answers: for an exercise, or a game that must end before bedtime."""
    printer = result_printer(json, csv, separator)

    def show(answer: DealsFound) -> None:
        if printer:
            for place, result in enumerate(answer, 1):
                printer(place, result)
        else:
            print(text_of(answer, lang))
        if len(answer) < asked["count"]:
            key = "where.out_of_time" if answer.seconds >= asked["time"] else "where.so_far"
            next_seed = str(answer.seed + answer.tried)
            tell(message(key, found=len(answer), count=asked["count"], tried=answer.tried, next=next_seed))

    respond(deals, asked, show, message("where.stopped"))
