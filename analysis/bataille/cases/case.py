"""A case: a deal with its rules, limits and seed, as it is put to the referee."""

from typing import NamedTuple, cast

from bataille.cards.card import suit_of
from bataille.cards.chance import chosen_seed
from bataille.cards.state import State, state_hash
from bataille.cases.slips import fit_deal
from bataille.formats.results import Reason, Result
from bataille.games.rules import Rules
from bataille.notation.reading import Written, read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits, Ruling


class Case(NamedTuple):
    deal: State
    rules: Rules
    limits: Limits = Limits()
    seed: int | None = None
    warnings: tuple[str, ...] = ()
    name: str | None = None
    names: tuple[str, ...] = ()
    with_final: bool = False
    """Whether the result is to give the last position."""

    def ruling(self) -> Ruling:
        return judge(self.deal, self.rules, self.limits, self.seed)

    def result(self, ruling: Ruling | None = None) -> Result:
        """Make the result from `ruling`. If none is given, the plain referee plays the game."""
        ruling = ruling or self.ruling()
        verdict, winner, turns, cards, cycle, count, *_ = ruling
        deal, rules, limits, seed, warnings, name, names, *_ = self
        return Result(
            *(write_deal(deal, rules), state_hash(deal), rules, seed, limits, verdict, winner, turns, cards),
            cycle=cycle,
            count=count,
            warnings=warnings,
            proof=ruling.proof,
            reason=Reason(ruling.lap, ruling.mesh),
            name=name,
            names=names,
            final=self._final(ruling) if self.with_final and ruling.winner else None,
            with_final=self.with_final,
        )

    def _final(self, ruling: Ruling) -> str:
        last = ruling.last
        # A kernel's ruling may lack the last position or its suits. The plain referee then replays the game.
        if last is None or any(map(suit_of, last.cards)) != any(map(suit_of, self.deal.cards)):
            last = cast(State, self.ruling().last)
        return write_deal(last, self.rules)


def case_of(result: Result) -> Case:
    case = Case(read_deal(result.deal, result.rules), result.rules, result.limits, result.seed)
    return case._replace(name=result.name, names=result.names, with_final=result.with_final)


def typed_case(written: Written, rules: Rules, limits: Limits, seed: int | None) -> Case:
    """The case for a deal that the user brought. It has a seed only if the rules need one."""
    deal, warnings, name, names, aside = written
    rules, slips = fit_deal(deal, rules, aside)
    seed = chosen_seed(seed) if rules.random else None
    return Case(deal, rules, limits, seed, warnings + slips, name, names)
