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
from bataille.notation.names import names_found, one_line, seated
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
    names: str | Sequence[str] | None = None
    """The players', in place of any that a deal brings."""
    with_final: bool = False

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
        return self._named(self._case(deal))

    def _named(self, case: Case) -> Case:
        if self.names is not None:
            case = case._replace(names=seated(self.names, len(case.deal.hands)))
        return case._replace(with_final=True) if self.with_final else case

    def _case(self, deal: Deal | None) -> Case:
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
            return self._stored(entry_named(deal).result)._replace(name=None)
        return typed_case(read_deal(deal, self._typed_rules), self._typed_rules, self.own_limits, self.seed)

    def stored_case(
        self,
        deal: str,
        rules: Rules | None,
        limits: Limits | None,
        seed: int | None,
        fields: Mapping[str, Any],
    ) -> Case:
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
        if still_dealt:
            case = case._replace(seed=seed)
        if (name := fields.get("name")) or fields.get("names"):
            names = names_found(fields.get("names"), len(case.deal.hands))
            case = case._replace(name=one_line(name) or None, names=names)
        return self._named(case)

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
        names = {"name": result.name, "names": list(result.names)}
        return self.stored_case(result.deal, result.rules, result.limits, result.seed, names)

    def _limits_over(self, limits: Limits) -> Limits:
        given = {name: value for name, value in self.limit_options.items() if value is not None}
        if "pace" in given and "minutes" not in given and limits.minutes is None:
            raise BatailleError(message("check.pace_alone"))
        return replace(limits, **given) if given else limits
