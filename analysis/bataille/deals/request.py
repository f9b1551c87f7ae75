"""From what a user asks to a case: a typed deal, a seeded one, an `@name` or a stored result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bataille.cards.chance import chosen_seed
from bataille.deals.case import Case, typed_case
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_named
from bataille.formats.options import dealt_rules, make_rules
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.notation.reading import join_hands, read_deal
from bataille.referee.ruling import Limits
from bataille.words.language import message

Deal = str | Sequence[str] | Result
"""A deal in any spelling, its hands one by one, an `@name`, or an earlier result."""


@dataclass(frozen=True)
class Request:
    """The options of one call. None leaves the default or, for a stored result, its own setting."""

    rules: str | Rules | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    limit_options: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `Limits`."""
    seed: int | None = None

    def __post_init__(self) -> None:
        vars(self)["seed"] = None if self.seed is None else chosen_seed(self.seed)

    @cached_property
    def own_rules(self) -> Rules:
        return make_rules(self.rules, self.options)

    @cached_property
    def _typed_rules(self) -> Rules:
        """An earlier result's rules also serve for a later position, whose hands have other sizes."""
        rules = self.own_rules
        dealt_whole = self.options.get("hands") is None and not rules.dealing.aside
        return replace(rules, hands=None) if dealt_whole else rules

    @cached_property
    def own_limits(self) -> Limits:
        return self._limits_over(Limits())

    def case(self, deal: Deal | None) -> Case:
        """With no deal, one is dealt from the seed."""
        if deal is None:
            rules, seed = dealt_rules(self.own_rules), chosen_seed(self.seed)
            return Case(rules.dealing.shuffled(seed), rules, self.own_limits, seed)
        if isinstance(deal, Result):
            return self._stored(deal)
        if not isinstance(deal, str):
            if not isinstance(deal, Sequence) or not all(isinstance(hand, str) for hand in deal):
                raise BatailleError(message("notation.not_a_deal"))
            deal = join_hands(deal)
        if deal.lstrip().startswith("@"):
            return self._stored(entry_named(deal).result)
        return typed_case(read_deal(deal, self._typed_rules), self._typed_rules, self.own_limits, self.seed)

    def stored_case(self, deal: str, rules: Rules | None, limits: Limits | None, seed: int | None) -> Case:
        """A deal that brings its own settings. Another preset replaces its rules, and options amend them."""
        if deal.lstrip().startswith("@"):
            return self.case(deal)
        if rules is None or self.rules not in (None, rules.name):
            chosen = self.own_rules
        else:
            chosen = make_rules(rules, self.options) if self.options else rules
        limits = self.own_limits if limits is None else self._limits_over(limits)
        case = typed_case(read_deal(deal, chosen), chosen, limits, seed if self.seed is None else self.seed)
        still_dealt = (
            seed is not None and not chosen.random and case.rules.dealing.shuffled(seed) == case.deal
        )
        return case._replace(seed=seed) if still_dealt else case

    def validate(self) -> None:
        """Refuse a bad option once, before a file would repeat it on every line."""
        self._limits_over(Limits(minutes=1))
        try:
            make_rules(self.rules, self.options)
        except BatailleError as refusal:
            if self.rules is not None:
                raise
            # The lines may bring rules of the other family.
            try:
                make_rules("corse", {"slapper": "reflex", **self.options})
            except BatailleError:
                raise refusal from None

    def _stored(self, result: Result) -> Case:
        return self.stored_case(result.deal, result.rules, result.limits, result.seed)

    def _limits_over(self, limits: Limits) -> Limits:
        given = {name: value for name, value in self.limit_options.items() if value is not None}
        if "pace" in given and "minutes" not in given and limits.minutes is None:
            raise BatailleError(message("check.pace_alone"))
        return replace(limits, **given) if given else limits
