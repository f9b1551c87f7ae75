"""Which house rule would end an endless deal. Each is tried on the deal itself, by the referee."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bataille.cards.card import JOKER, rank_name
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.referee.ruling import Limits, Verdict
from bataille.reports.text.result import outcome
from bataille.reports.text.rules import rule_sentences
from bataille.words.language import Language, Player

_TRIAL = Limits(max_turns=5_000, period=False)
"""A rule under which the game lasts longer than this is no help."""
_SEED = 1

Amendment = Mapping[str, object]


class WayOut(NamedTuple):
    text: str
    flags: str = ""


def ways_out(case: Case, result: Result, words: Language, players: Sequence[Player]) -> Iterator[WayOut]:
    """For each kind of change, the one that ends the game soonest. Last, a time limit, which always works."""
    usual = set(rule_sentences(case.rules, words))
    for kind in _AMENDMENTS[case.rules.family](case):
        endings = [(ended, options) for options in kind if (ended := _ending(_amended(result, options)))]
        if endings:
            ended, options = min(endings, key=lambda ending: ending[0].turns)
            new = [rule for rule in rule_sentences(ended.rules, words) if rule not in usual]
            flags = {**options, "seed": _SEED} if ended.rules.random else options
            yield WayOut(
                " ".join([*new[:1], _told(ended, words, players)]),
                " ".join(f"--{name} {value}" for name, value in flags.items()),
            )
    if case.rules.has_leader:
        seat = next(seat for seat in case.deal.holders if seat != case.deal.leader)
        if ended := _ending(case._replace(deal=case.deal._replace(leader=seat))):
            yield WayOut(
                f"{words.say('reason.other_leader', who=players[seat])} {_told(ended, words, players)}"
            )
    yield WayOut(words.say("reason.limit"), "--minutes 15")


def _told(ended: Result, words: Language, players: Sequence[Player]) -> str:
    told = " ".join(outcome(ended, words, players))
    return words.say("reason.by_chance" if ended.rules.random else "reason.then", outcome=told)


def _amended(result: Result, options: Amendment) -> Case | None:
    """The case that `check` would play with those options, or None if they do not suit the deal."""
    with suppress(BatailleError):
        return Request(None, options, seed=_SEED).case(result)
    return None


def _ending(case: Case | None) -> Result | None:
    result = case._replace(limits=_TRIAL).result() if case else None
    return result if result and result.verdict is Verdict.ENDS else None


def _for_war(case: Case) -> Iterator[list[Amendment]]:
    ranks = sorted(set(case.deal.cards) - {JOKER}, key=case.rules.strengths.__getitem__)
    yield [{"pickup": order} for order in ("winner-first", "loser-first", "sorted", "table")]
    yield [{"down": cards} for cards in (1, 3)]
    yield [{"ties": "war"}]
    yield [{"upset": f"{rank_name(ranks[0])}:{rank_name(ranks[-1])}"}] if ranks else []
    yield [{"pickup": "reshuffle"}]


def _for_corse(case: Case) -> Iterator[list[Amendment]]:
    demands = {rank: owed for rank, owed in case.rules.demand_of.items() if rank in case.deal.cards}
    yield [
        {
            "demands": ",".join(
                f"{rank_name(rank)}={owed + (rank == dearer)}" for rank, owed in demands.items()
            )
        }
        for dearer in list(demands)[-1:]
    ]
    if case.rules.can_slap:
        yield [{"slapper": "reflex"}]


_AMENDMENTS: dict[str, Callable[[Case], Iterator[list[Amendment]]]] = {"war": _for_war, "corse": _for_corse}
