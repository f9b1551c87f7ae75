"""What `census` answers: in Python, in text, for a spreadsheet and as a picture."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import floor, log10
from typing import Any

from bataille.formats.options import rules_label
from bataille.formats.results import Result, Shown, Summary
from bataille.formats.tables import TEXT_MARK
from bataille.formats.variations import as_options
from bataille.games.rules import Rules
from bataille.playing.estimates import FEWEST_GAMES_FOR_A_MEAN, Agreed, Interval, share_interval
from bataille.runs.shards import Part
from bataille.telling.command_lines import check_command
from bataille.telling.figures import agreed_in_words, columns, limit_in_words, minutes_in_words
from bataille.telling.pictures.figures import SEAT_COLOURS, caption, figure, save
from bataille.telling.result import deck_lines, how_deals_count, length_in_words
from bataille.telling.rules import deck_caption
from bataille.words.language import Language, language

BARS = 80


@dataclass(frozen=True, kw_only=True)
class Intervals:
    """The 95% confidence intervals of a sample."""

    endless: Interval
    undecided: Interval
    draws: Interval
    wins: tuple[Interval, ...]
    mean_turns: Interval | None
    mean_cards: Interval | None


@dataclass(frozen=True, kw_only=True)
class Census(Summary):
    rules: Rules
    max_turns: int
    period: bool = True
    """If False, play stopped at the first proof that a game never ends, so `periods` is empty."""
    seed: int | None
    """None for a census of every deal."""
    deals: int
    endless: int
    undecided: int
    meshed: int = 0
    """Undecided deals that are known never to end, but whose period is beyond `max_turns`."""
    draws: int
    wins: tuple[int, ...]
    mean_turns: float | None
    """Over the games that end, draws included, like `mean_cards`."""
    mean_cards: float | None
    intervals: Intervals | None
    longest: Result | None
    """None if no game ended, or if Ctrl-C left the referee no time to replay it."""
    lengths: Mapping[int, int]
    """For each length in turns, how many games ended at that length."""
    periods: Mapping[int, int]
    """For each period, how many endless deals have it. Only the 10,000 shortest periods are kept."""
    longest_period: int | None = None
    seconds: float = field(compare=False)
    shard: Part | None = None
    """If this is one shard of a run: the data that `merge` needs to join it to the others."""
    finished: int | None = None
    """How many games end within `minutes`, at `pace` seconds a card."""
    minutes: float | None = None
    pace: float | None = None
    limit_turns: int | None = None
    agreed: Agreed[int] | None = None
    """The outcomes under the agreed limit. None without a limit, or if version 0.3.0 began the run."""
    _typed_pace: float | None = field(default=None, repr=False, compare=False)
    """The `pace` that the caller gave, if any. The text then gives the mean length in minutes too."""

    def _lines(self, lang: str) -> Iterator[str]:
        return census_lines(self, lang, self._typed_pace)


@dataclass(frozen=True, kw_only=True)
class CensusRow(Shown):
    values: Mapping[str, str]
    """This row's value for each varied option."""
    census: Census
    usual_cards: int | None
    """Half of the games that end lay at most this many cards."""
    long_cards: int | None
    """Of the games that end, 19 in 20 lay at most this many cards."""

    def to_json(self) -> dict[str, Any]:
        return self.census.to_json()

    def _lines(self, lang: str) -> Iterator[str]:
        return chain([as_options(self.values)], census_lines(self.census, lang))


def census_lines(census: Census, lang: str = "en", pace: float | None = None) -> Iterator[str]:
    words = language(lang)
    if census.shard:
        yield words.say("shards.part", shard=census.shard.shard)
    if not census.deals:
        yield words.say("census.none")
        return
    if census.agreed:
        yield _agreed_in_words(census, census.agreed, words)
    yield _what_was_played(census, words)
    if not census.intervals:
        yield from how_deals_count(census.rules, words)
    if agreed := census.agreed:
        counts = [*_results(agreed.wins, agreed.draws, words), (words.say("census.stopped"), agreed.stopped)]
        yield from _table(counts, census, words)
        yield words.say("limit.without")
    elif census.minutes:
        yield words.say("limit.not_stored")
    yield from _table(_outcomes(census, words), census, words)
    if census.meshed:
        yield words.say("census.meshed", deals=census.meshed, turns=str(census.max_turns))
    if census.undecided > census.meshed:
        key = "census.others_undecided" if census.meshed else "census.undecided"
        yield words.say(key, turns=str(census.max_turns))
    if len(periods := census.periods) == 1:
        yield words.say("census.one_period", turns=min(periods))
    elif periods and census.longest_period not in periods:
        yield words.say("census.many_periods", least=min(periods), most=census.longest_period)
    elif periods:
        common = max(periods, key=periods.__getitem__)
        yield words.say("census.periods", least=min(periods), most=max(periods), common=common)
    if census.lengths:
        intervals = census.intervals if sum(census.lengths.values()) >= FEWEST_GAMES_FOR_A_MEAN else None
        yield words.say(
            "census.means",
            turns=census.mean_turns,
            turns_interval=_bracketed(intervals.mean_turns if intervals else None, words),
            cards=census.mean_cards,
            cards_interval=_bracketed(intervals.mean_cards if intervals else None, words),
        )
    if pace and census.mean_cards:
        minutes = minutes_in_words(census.mean_cards, pace, words)
        yield words.say("census.minutes", minutes=minutes, pace=words.decimal(pace))
    if census.longest:
        yield words.say("census.longest", length=length_in_words(census.longest))
        yield f"  {check_command(census.longest)}"
    yield from deck_lines(census.rules, lang)


def _what_was_played(census: Census, words: Language) -> str:
    deals, dealing = census.deals, census.rules.dealing
    if census.intervals:
        return words.say("census.sample", deals=deals, seed=str(census.seed))
    # If several cards are set aside, several orders of the deck give the same hands.
    counted = "orders" if dealing.aside > 1 else "deals"
    if deals == dealing.orders:
        return words.say(f"census.all_{counted}", deals=deals)
    return words.say(f"census.some_{counted}", deals=deals, total=dealing.orders)


def limit_of(census: Census, words: Language) -> str:
    return limit_in_words(census.limit_turns, census.minutes, words)


def _agreed_in_words(census: Census, agreed: Agreed[int], words: Language) -> str:
    wins, draws = [won / census.deals for won in agreed.wins], agreed.draws / census.deals
    return agreed_in_words(limit_of(census, words), wins, draws, words.players(len(wins)), words)


def _results(wins: Sequence[int], draws: int, words: Language) -> list[tuple[str, int]]:
    won = [(words.say("census.wins", seat=seat), games) for seat, games in enumerate(wins, 1)]
    return [*won, (words.say("census.draws"), draws)]


def _outcomes(census: Census, words: Language) -> list[tuple[str, int]]:
    counts = _results(census.wins, census.draws, words)
    if not census.rules.random:
        counts.append((words.say("census.endless"), census.endless))
    if census.undecided:
        counts.append((words.say("census.no_verdict"), census.undecided))
    if census.finished is not None:
        counts.append(
            (words.say("census.finished", minutes=census.minutes, pace=census.pace), census.finished)
        )
    return counts


def _table(counts: list[tuple[str, int]], census: Census, words: Language) -> Iterator[str]:
    rows = []
    for name, count in counts:
        low, high = (_share(bound, words) for bound in share_interval(count, census.deals))
        interval = words.say("census.interval", low=low, high=high) if census.intervals else ""
        rows.append((name, words.number(count), _share(count / census.deals, words), interval))
    return columns(rows, "<>><")


def _share(share: float, words: Language) -> str:
    """A percentage with three decimals, or more if a tiny one needs them for two significant digits."""
    return words.say("census.share", share=share, digits=max(3, -1 - floor(log10(share))) if share else 3)


def _bracketed(interval: Interval | None, words: Language) -> str:
    return words.say("census.mean_interval", low=interval[0], high=interval[1]) if interval else ""


def census_sheet(answer: Census | Sequence[CensusRow], pace: float) -> Iterator[Sequence[object]]:
    if isinstance(answer, Census):
        records = [_cells(answer, len(answer.wins))]
    else:
        seats = max((len(row.census.wins) for row in answer), default=0)
        records = [_row_cells(row, seats, pace) for row in answer]
    if records:
        yield list(records[0])
    yield from (list(record.values()) for record in records)


def _row_cells(row: CensusRow, seats: int, pace: float) -> dict[str, object]:
    # Unless it is marked as text, a spreadsheet takes 2:14 for a time, and 3,2 for a number.
    values = {
        f"vary_{name}": text if text.isdecimal() or text[0].isalpha() else TEXT_MARK + text
        for name, text in row.values.items()
    }
    cards = {"usual_minutes": row.usual_cards, "long_minutes": row.long_cards}
    minutes = {name: laid and laid * pace / 60 for name, laid in cards.items()}
    return values | _cells(row.census, seats) | minutes


def _cells(census: Census, seats: int) -> dict[str, object]:
    wins = dict(enumerate(census.wins, 1))
    return {
        **{name: getattr(census, name) for name in ("deals", "endless", "undecided", "draws")},
        **{f"wins_{seat}": wins.get(seat) for seat in range(1, seats + 1)},
        "mean_turns": census.mean_turns,
        "mean_cards": census.mean_cards,
        "longest_turns": census.longest and census.longest.turns,
        "rules": rules_label(census.rules, exact=True),
        "seed": None if census.seed is None else f"{TEXT_MARK}{census.seed}",
        "max_turns": census.max_turns,
        "shard": census.shard and f"{TEXT_MARK}{census.shard.shard}",
        **({} if census.finished is None else {"finished": census.finished}),
        **(_agreed_cells(census.agreed, seats) if census.limit_turns or census.minutes else {}),
    }


def _agreed_cells(agreed: Agreed[int] | None, seats: int) -> dict[str, object]:
    wins = dict(enumerate(agreed.wins if agreed else (), 1))
    cells: dict[str, object] = {f"agreed_wins_{seat}": wins.get(seat) for seat in range(1, seats + 1)}
    return cells | {"agreed_draws": agreed and agreed.draws, "agreed_stopped": agreed and agreed.stopped}


def draw_census(census: Census, path: str | os.PathLike[str], words: Language) -> None:
    """Draw two histograms of game lengths: one linear, and one logarithmic to show the rare long games."""
    longest = max(census.lengths, default=1)
    # Many rules favour even or odd lengths, so bars of an odd width would be jagged.
    width = 1 if longest <= BARS else 2 * -(-longest // (2 * BARS))
    edges = [turns + 0.5 for turns in range(0, longest + width, width)]
    with figure(10, 4.2) as drawn:
        for axes, log in zip(drawn.subplots(1, 2), (False, True), strict=True):
            weights = list(census.lengths.values())
            axes.hist(list(census.lengths), edges, weights=weights, log=log and bool(weights))
            axes.set_xlabel(words.say("census.turns" if width == 1 else "census.turns_a_bar", width=width))
            axes.set_ylabel(words.say("census.games_log" if log else "census.games"))
            axes.yaxis.set_major_formatter(lambda games, _: words.number(round(games)))
            axes.yaxis.set_minor_formatter("")
            if census.limit_turns and census.limit_turns <= longest:
                label = words.say("limit.mark", turns=census.limit_turns)
                axes.axvline(census.limit_turns, color="black", linestyle=":", label=label)
            if census.mean_turns:
                axes.axvline(
                    census.mean_turns,
                    color=SEAT_COLOURS[1],
                    label=words.say("census.mean", turns=census.mean_turns),
                )
                axes.legend()
        rules, ended = rules_label(census.rules), sum(census.lengths.values())
        title = [words.say("census.title", rules=rules, ended=ended, deals=census.deals)]
        if census.agreed:
            title.insert(0, _agreed_in_words(census, census.agreed, words))
        drawn.suptitle("\n".join(title), wrap=True)
        caption(drawn, deck_caption(census.rules, words))
        save(drawn, path)
