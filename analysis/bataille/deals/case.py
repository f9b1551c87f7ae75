"""A case: a deal with its rules, limits and seed, as it is put to the referee."""

from typing import NamedTuple

from bataille.cards.chance import chosen_seed
from bataille.cards.state import State
from bataille.deals.slips import fit_deal
from bataille.formats.results import Reason, Result
from bataille.games.rules import Rules
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.hashing import state_hash
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits, Ruling


class Case(NamedTuple):
    """A deal as it is put to the referee."""

    deal: State
    rules: Rules
    limits: Limits = Limits()
    seed: int | None = None
    warnings: tuple[str, ...] = ()

    def ruling(self) -> Ruling:
        return judge(self.deal, self.rules, self.limits, self.seed)

    def result(self, ruling: Ruling | None = None) -> "Result":
        """The plain referee's result, unless a ruling is at hand."""
        deal, rules, limits, seed, warnings = self
        ruling = ruling or self.ruling()
        verdict, winner, turns, cards, cycle, count, _, lap, mesh = ruling
        text, digest = write_deal(deal, rules), state_hash(deal)
        return Result(
            text,
            digest,
            rules,
            seed,
            limits,
            verdict,
            winner,
            turns,
            cards,
            cycle,
            count,
            warnings,
            ruling.proof,
            Reason(lap, mesh),
        )


def case_of(result: Result) -> Case:
    """The question that a result answers."""
    return Case(read_deal(result.deal, result.rules), result.rules, result.limits, result.seed)


def typed_case(deal: State, rules: Rules, limits: Limits, seed: int | None) -> Case:
    """The case for a deal that the user brought. It has a seed only if the rules need one."""
    rules, warnings = fit_deal(deal, rules)
    return Case(deal, rules, limits, chosen_seed(seed) if rules.random else None, warnings)
