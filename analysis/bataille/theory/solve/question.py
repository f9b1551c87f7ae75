"""What `--pickup` asks `solve` for: the odds under shuffles, or best play by one seat or both."""

from dataclasses import replace
from typing import NamedTuple, cast

from bataille.errors import BatailleError
from bataille.formats.options import make_rules
from bataille.games.choices import Pickup
from bataille.games.options import items
from bataille.games.rules import WarRules
from bataille.games.shortcuts import SOLVERS
from bataille.theory.solve.answer import CHOSEN
from bataille.words.language import message


class Problem(NamedTuple):
    chosen: bool
    orders: list[str]
    """The pickups of the seats that do not choose."""
    chooser: int | None = None
    """The one seat that chooses, from 0. None if both do, or neither."""

    def rules_from(self, rules: WarRules) -> WarRules:
        """The rules with these pickups. Refuses rules that no solver understands."""
        if self.chosen and rules.seats != 2:
            raise BatailleError(message("solve.two_players"))
        made = replace(
            rules, pickup=cast(WarRules, make_rules(rules, {"pickup": self.orders or None})).pickup
        )
        if option := SOLVERS.obstacle(made):
            raise BatailleError(message("solve.not_understood", option=option))
        if not self.orders:
            return rules
        if Pickup.RESHUFFLE in made.pickups_used:
            raise BatailleError(message("solve.reshuffle"))
        if self.chosen and made.random:
            raise BatailleError(message("solve.fixed_reply", order=self.orders[0]))
        if not self.chosen and not made.random:
            raise BatailleError(message("solve.pickup"))
        return made


def read_problem(pickup: object) -> Problem:
    if pickup is None:
        raise BatailleError(message("solve.pickup"))
    seats = items("--pickup", pickup)
    orders = [order for order in seats if order != CHOSEN]
    if orders == seats:
        return Problem(False, orders)
    if len(seats) > 2:
        raise BatailleError(message("solve.two_players"))
    return Problem(True, orders, seats.index(CHOSEN) if orders else None)
