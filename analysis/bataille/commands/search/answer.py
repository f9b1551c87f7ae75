"""This class holds the answer of `search`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from bataille.formats.catalogue import credit_in_words, known_record
from bataille.formats.results import Result, as_json
from bataille.games.rules import Rules
from bataille.runs.shards import Part
from bataille.telling.command_lines import check_command
from bataille.telling.result import deck_lines, how_deals_count, length_in_words
from bataille.words.language import Language, language


@dataclass(frozen=True, kw_only=True)
class Search:
    rules: Rules
    by: str
    """The search measured games either in "turns" or in "cards"."""
    seed: int | None
    """The seed drove the search. There is none for a whole deck, or for several searches merged."""
    deals: int
    """This many deals were played. It is 0 when a deck of distinct cards is solved backwards instead."""
    rounds: int
    """This many rounds of the search were finished."""
    exhausted: bool
    """This is True if no longer game can be found: the whole deck, or every way into `start`, was covered."""
    best: Result | None
    leaders: tuple[Result, ...]
    """These are the longest distinct games that were found, the best first."""
    unreplayed: int = 0
    """This many more games would be listed, had time or Ctrl-C let the referee replay them."""
    endless: int
    """This many of the deals played were endless."""
    undecided: int
    cycles: tuple[Result, ...]
    """This holds one endless deal for each distinct cycle that was kept."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    shard: Part | None = None
    seeds: tuple[int, ...] = ()
    """A merged search lists the seeds of its parts, so that none is counted again by a later merge."""
    seeds_lost: bool = False
    """This is True if it holds a merged answer of version 0.3.0 or earlier, which listed none."""

    @classmethod
    def of_whole_deck(
        cls, rules: Rules, by: str, best: Result | None, settled: bool, seconds: float, shard: Part | None
    ) -> Self:
        return cls(
            rules=rules,
            by=by,
            seed=None,
            deals=0,
            rounds=0,
            exhausted=settled,
            best=best,
            leaders=(best,) if best else (),
            endless=0,
            undecided=0,
            cycles=(),
            seconds=round(seconds, 3),
            all_deals=True,
            shard=shard,
        )

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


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
