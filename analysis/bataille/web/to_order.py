"""The screen "Deal us a game": hands that last about so long, or for ever."""

import json
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from math import inf

from bataille.cases.case import Case, case_of
from bataille.commands.deals.conditions import read_conditions, trials
from bataille.formats.catalogue import data_files, entry_for
from bataille.notation.reading import read_deal
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Limits, Verdict
from bataille.runs.progress import Throttle
from bataille.web.one_deal import all_about
from bataille.web.table import PACES, Question, Reply, Table, number_in, one_of, table_of

MINUTES = {"five": "4.5..5.5", "ten": "9..11"}
LENGTHS = (*MINUTES, "endless")
MOST_SEED = 10**9
ENDLESS_DEALS = data_files()[0].parent / "app" / "endless.jsonl"
"""Deals that never end under choices of the form. The catalogue does not list them."""
_TIMED_TRIES, _ENDLESS_TRIES = 5_000, 200
_ENDLESS_LIMITS = Limits(max_turns=2_000, period=False)
"""Players would give up on a game that takes longer to settle into its cycle."""
_KNOWN_LIMITS = Limits(max_turns=6_000, period=False)
"""A known deal may settle at once into a cycle that takes longer to prove."""

Answers = dict[str, str]
"""Choices of the form, by the name that each has in the page's address."""
Search = Generator[Reply, None, Case | None]
"""It reports its progress, and returns the deal that it found."""


def deal_to_order(question: Question) -> Iterator[Reply]:
    """As in `deals`, the length is that of the game played out, and the winner goes by any count."""
    table, length = table_of(question, with_chance=False), one_of(question, "length", LENGTHS)
    rules, seed = table.dealt(), number_in(question, "seed", MOST_SEED)
    names, winner = table.names(rules.seats), number_in(question, "winner", rules.seats)
    if length == "endless":
        case = yield from _endless(table, seed)
    else:
        # A deal that has been laid out must stay the same when the players change their pace.
        pace = int(one_of(question, "paced", (str(table.pace), *PACES)))
        where = [f"minutes={MINUTES[length]}", f"winner={winner}" if winner else "ends"]
        conditions = read_conditions(where, rules, pace, replace(table, pace=pace).limits(Limits()))
        found = islice(trials(rules, conditions, seed, inf), _TIMED_TRIES)
        cases = (case_of(result) if result else None for result in found)
        case = yield from _first(cases, _TIMED_TRIES, table)
    if case:
        yield from all_about(case._replace(names=names), table, further=bool(question.get("further")))
        return
    offer = (yield from _fewest_changes(table, seed)) if length == "endless" else None
    say = table.words.say
    reply = {
        "tone": "undecided",
        "headline": say("app.none_found"),
        "note": _how_dealt(table),
        "settled": True,
    }
    yield reply | {"lines": [say("app.none_endless" if offer else "app.try_another_length")], "offer": offer}


def _first(candidates: Iterator[Case | None], tries: int, table: Table) -> Search:
    throttle = Throttle()
    for tried, case in enumerate(candidates):
        if case:
            return case
        if throttle.is_due():
            yield {"progress": min(tried / tries, 1), "note": table.words.say("app.shuffling", tried=tried)}
    return None


def _endless(table: Table, first_seed: int) -> Search:
    """Plays shuffles, and then the known deals of the same pack and players, under the table's rules."""
    rules, answers = table.dealt(), _answers(table)
    shuffles = map(rules.dealing.shuffled, range(first_seed, first_seed + _ENDLESS_TRIES))
    known = dict.fromkeys(
        read_deal(deal, rules)
        for theirs, deal in known_deals()
        if all(theirs[name] == answers[name] for name in ("game", "pack", "players"))
    )
    cases = chain(
        (Case(deal, rules, _ENDLESS_LIMITS) for deal in shuffles),
        (Case(deal, rules, _KNOWN_LIMITS) for deal in known),
    )
    endless = (case if ruling_on(case).verdict is Verdict.ENDLESS else None for case in cases)
    return _first(endless, _ENDLESS_TRIES, table)


def _fewest_changes(table: Table, seed: int) -> Generator[Reply, None, Answers]:
    """Takes the choices of the nearest known deal, and gives back each that the search can do without."""
    answers = _answers(table)
    options = (dict(theirs.items() - answers.items()) for theirs, _ in known_deals())
    offer = min(options, key=lambda each: ("game" in each, "players" in each, len(each), "pack" in each))
    for name in sorted(offer):
        fewer = {other: value for other, value in offer.items() if other != name}
        if fewer and (yield from _endless(replace(_table(answers | fewer), words=table.words), seed)):
            offer = fewer
    return dict(sorted(offer.items()))


@cache
def known_deals() -> list[tuple[Answers, str]]:
    """Each with the choices under which it never ends."""
    rows = map(json.loads, ENDLESS_DEALS.read_text("utf-8").splitlines())
    return [
        (_answers(_table(row)), entry.result.deal if (entry := entry_for(row["deal"])) else row["deal"])
        for row in rows
    ]


def _answers(table: Table) -> Answers:
    return {"game": table.game, "pack": table.pack, "players": str(len(table.given_names)), **table.choices}


def _table(answers: Answers) -> Table:
    return table_of({**answers, "names": [""] * int(answers["players"])}, with_chance=False)


def _how_dealt(table: Table) -> str:
    """That no deal was found holds only for hands of these sizes."""
    dealing, say = table.dealt().dealing, table.words.say
    hands = say("rules.hands", sizes=table.words.listed(dealing.sizes))
    return f"{hands} {say('app.left_over', cards=dealing.aside)}" if dealing.aside else hands
