"""A search, told to a person."""

from collections.abc import Iterator

from bataille.explore.search.answer import Search
from bataille.formats.catalogue import credit_in_words, known_record
from bataille.reports.text.census import how_deals_count, length_in_words
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import deck_lines
from bataille.words.language import Language, language

LEADERS_SHOWN = 5


def search_lines(search: Search, lang: str = "en") -> Iterator[str]:
    words = language(lang)
    if search.shard:
        yield words.say("shards.part", shard=search.shard.shard)
    yield from _games(search, words)
    yield from _effort(search, words)
    if search.endless:
        key = "search.all_endless" if search.all_deals else "search.endless"
        yield words.say(key, deals=search.endless, cycles=len(search.cycles))
    if search.undecided:
        yield words.say("search.undecided", deals=search.undecided)
    yield from deck_lines(search.rules, lang)


def _games(search: Search, words: Language) -> Iterator[str]:
    by, proved = search.by, search.all_deals and search.exhausted
    sizes = words.listed(search.rules.dealing.sizes)

    def lengths(*numbers: int) -> str:
        listed = words.say("search.semicolon").join(map(words.number, numbers))
        return words.say(f"search.{by}", lengths=listed)

    if search.best:
        yield words.say(
            "search.settled" if proved else "search.found", sizes=sizes, length=length_in_words(search.best)
        )
        yield f"  {check_command(search.best)}"
        if record := known_record(search.rules, by):
            known, found = getattr(record.result, by), getattr(search.best, by)
            key = "beats" if found > known else "equals" if found == known else "short_of"
            yield words.say(
                f"search.{key}",
                length=lengths(known),
                name=record.name,
                credit=credit_in_words(record, words),
            )
    elif not search.unreplayed:
        yield words.say("search.none_ends" if proved else "search.none", sizes=sizes)
    if others := search.leaders[1 : 1 + LEADERS_SHOWN]:
        yield words.say("search.next", lengths=lengths(*(getattr(game, by) for game in others)))
    if search.unreplayed:
        yield words.say("search.unreplayed", games=search.unreplayed)


def _effort(search: Search, words: Language) -> Iterator[str]:
    if search.all_deals:
        key = "partly" if not search.exhausted else "listed" if search.deals else "walked"
    else:
        key = "joint" if search.seed is None else "sampled" if search.deals else "climbed"
    work = {"deals": search.deals, "rounds": search.rounds, "seconds": float(search.seconds)}
    # A run file keeps no time, so an answer that is merged from such files has none.
    time = words.say("search.in_time", **work) if search.seconds else ""
    yield words.say(f"search.{key}", seed=str(search.seed), time=time, **work)
    if search.all_deals and search.deals:
        yield from how_deals_count(search.rules, words)
    if search.exhausted and not search.all_deals:
        yield words.say("search.exhausted")
