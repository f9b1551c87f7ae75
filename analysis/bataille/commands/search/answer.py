"""What `search` answers, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from bataille.formats.catalogue import credit_in_words, known_record
from bataille.formats.results import Result, Summary
from bataille.games.rules import Rules
from bataille.runs.shards import Part
from bataille.telling.command_lines import check_command
from bataille.telling.result import deck_lines, how_deals_count, length_in_words
from bataille.words.language import Language, language

LEADERS_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Search(Summary):
    rules: Rules
    by: str
    """What was maximised: "turns" or "cards"."""
    seed: int | None = None
    """None for a whole deck, or for several searches merged."""
    deals: int = 0
    """Deals played: 0 where a deck of distinct cards is solved backwards."""
    rounds: int = 0
    exhausted: bool = False
    """Whether no longer game can be found: the whole deck, or every way into `start`, was covered."""
    best: Result | None
    leaders: tuple[Result, ...]
    """The longest games, longest first. Games that end with the same hands count as one."""
    unreplayed: int = 0
    """Games left out because the time limit or Ctrl-C came before the referee had replayed them."""
    endless: int = 0
    undecided: int = 0
    cycles: tuple[Result, ...] = ()
    """One endless deal for each distinct cycle that was kept."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    shard: Part | None = None
    seeds: tuple[int, ...] = ()
    """The seeds of the searches merged into this one, so that a later merge counts no search twice."""
    seeds_lost: bool = False
    """Whether a part was merged by version 0.3.0 or earlier, which listed no seeds."""

    @classmethod
    def of_whole_deck(
        cls, rules: Rules, by: str, best: Result | None, settled: bool, seconds: float, shard: Part | None
    ) -> Self:
        found = cls(rules=rules, by=by, best=best, leaders=(best,) if best else (), seconds=round(seconds, 3))
        return replace(found, exhausted=settled, all_deals=True, shard=shard)

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        if self.shard:
            yield words.say("shards.part", shard=self.shard.shard)
        yield from _games(self, words)
        yield from _effort(self, words)
        if self.endless:
            key = "search.all_endless" if self.all_deals else "search.endless"
            yield words.say(key, deals=self.endless, cycles=len(self.cycles))
        if self.undecided:
            yield words.say("search.undecided", deals=self.undecided)
        yield from deck_lines(self.rules, lang)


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
            credit = credit_in_words(record, words)
            yield words.say(f"search.{key}", length=lengths(known), name=record.name, credit=credit)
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
