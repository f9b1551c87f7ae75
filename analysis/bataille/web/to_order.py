"""The screen "Deal us a game": hands that last about so long, or for ever."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.commands.deals.conditions import read_conditions, trials
from bataille.formats.catalogue import entries
from bataille.games.rules import Rules
from bataille.notation.reading import read_deal
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Limits, Verdict
from bataille.runs.progress import Throttle
from bataille.web.one_deal import all_about
from bataille.web.table import HOUSE_RULES, Question, Reply, Table, number_in, one_of, table_of

MINUTES = {"five": "4.5..5.5", "ten": "9..11"}
LENGTHS = (*MINUTES, "endless")
MOST_SEED = 10**9
_TIMED_TRIES, _ENDLESS_TRIES = 5_000, 200
_ENDLESS_LIMITS = Limits(max_turns=2_000, period=False)
"""Players would give up on a game that takes longer to settle into its cycle."""
_KNOWN_TO_CYCLE = {"bataille": {"pickup": "table"}, "corse": {"slapper": "layer"}, "beggar": {}}
"""With these, and the usual answer to every other house rule, two players with 52 cards can play for ever."""


def deal_to_order(question: Question) -> Iterator[Reply]:
    table, length = table_of(question, with_chance=False), one_of(question, "length", LENGTHS)
    rules, seed = table.dealt(), number_in(question, "seed", MOST_SEED)
    names, winner = table.names(rules.seats), number_in(question, "winner", rules.seats)
    if length == "endless":
        candidates, tries = _endless(rules, seed), _ENDLESS_TRIES
    else:
        where = [f"minutes={MINUTES[length]}", f"winner={winner}" if winner else "ends"]
        found = islice(trials(rules, read_conditions(where, rules, table.pace), seed, inf), _TIMED_TRIES)
        candidates, tries = (case_of(result) if result else None for result in found), _TIMED_TRIES
    throttle = Throttle()
    for tried, case in enumerate(candidates):
        if case:
            yield from all_about(case._replace(names=names), table, further=bool(question.get("further")))
            return
        if throttle.is_due():
            yield {"progress": min(tried / tries, 1), "note": table.words.say("app.shuffling", tried=tried)}
    yield _none_found(length, table)


def _endless(rules: Rules, first_seed: int) -> Iterator[Case | None]:
    """Shuffles, and then the catalogue's endless deals of the same cards. Each is played under `rules`."""
    shuffles = map(rules.dealing.shuffled, range(first_seed, first_seed + _ENDLESS_TRIES))
    for deals in shuffles, _catalogued(rules):
        for deal in deals:
            case = Case(deal, rules, _ENDLESS_LIMITS)
            yield case if ruling_on(case).verdict is Verdict.ENDLESS else None


def _catalogued(rules: Rules) -> Iterator[State]:
    for result in (entry.result for entry in entries() if entry.result.cycle):
        deal = read_deal(result.deal, result.rules)
        same_cards = tuple(sorted(deal.cards)) == rules.dealing.cards
        if result.rules.family == rules.family and same_cards and deal.sizes == rules.dealing.sizes:
            yield deal


def _none_found(length: str, table: Table) -> Reply:
    say = table.words.say
    # The page offers no other way of dealing, so unlike the commands it names none.
    dealing = table.dealt().dealing
    note = [say("rules.hands", sizes=table.words.listed(dealing.sizes))]
    note += [say("app.left_over", cards=dealing.aside)] if dealing.aside else []
    reply = {"tone": "undecided", "headline": say("app.none_found"), "note": " ".join(note), "settled": True}
    if length != "endless":
        return reply | {"lines": [say("app.try_another_length")]}
    usual = {name: HOUSE_RULES[name].values[0] for name in table.choices}
    offer = {"pack": "52", "players": "2"} | usual | _KNOWN_TO_CYCLE[table.game]
    return reply | {"lines": [say("app.none_endless"), say(f"app.offer_{table.game}")], "offer": offer}
