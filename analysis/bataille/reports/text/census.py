"""A census, told to a person."""

from collections.abc import Iterator
from math import floor, log10

from bataille.explore.census.answer import Census
from bataille.explore.intervals import FEWEST_GAMES_FOR_A_MEAN, Interval, share_interval
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.reports.text.columns import columns
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import deck_lines
from bataille.reports.text.variations import minutes_in_words
from bataille.words.language import Language, language, message


def census_lines(census: Census, lang: str = "en", pace: float | None = None) -> Iterator[str]:
    words = language(lang)
    if census.shard:
        yield words.say("shards.part", shard=census.shard.shard)
    if not census.deals:
        yield words.say("census.none")
        return
    yield _what_was_played(census, words)
    if not census.intervals:
        yield from how_deals_count(census.rules, words)
    yield from columns(list(_outcome_rows(census, words)), "<>><")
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


def how_deals_count(rules: Rules, words: Language) -> list[str]:
    """For an answer that went through every order of the deck."""
    return [words.say("census.orders_count")] if rules.dealing.aside > 1 else []


def _outcome_rows(census: Census, words: Language) -> Iterator[tuple[str, ...]]:
    counts = [(words.say("census.wins", seat=seat + 1), won) for seat, won in enumerate(census.wins)]
    counts.append((words.say("census.draws"), census.draws))
    if not census.rules.random:
        counts.append((words.say("census.endless"), census.endless))
    if census.undecided:
        counts.append((words.say("census.no_verdict"), census.undecided))
    if census.finished is not None:
        counts.append(
            (words.say("census.finished", minutes=census.minutes, pace=census.pace), census.finished)
        )
    for name, count in counts:
        low, high = (_share(bound, words) for bound in share_interval(count, census.deals))
        interval = words.say("census.interval", low=low, high=high) if census.intervals else ""
        yield name, words.number(count), _share(count / census.deals, words), interval


def length_in_words(result: Result) -> str:
    return message("census.length", turns=result.turns, cards=result.cards)


def _share(share: float, words: Language) -> str:
    """A rare share keeps two significant digits."""
    return words.say("census.share", share=share, digits=max(3, -1 - floor(log10(share))) if share else 3)


def _bracketed(interval: Interval | None, words: Language) -> str:
    return words.say("census.mean_interval", low=interval[0], high=interval[1]) if interval else ""
