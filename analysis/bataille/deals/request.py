"""From what a user asks to a case: a typed deal, a seeded one, an `@name` or a stored result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Protocol, cast, runtime_checkable

from bataille.cards.chance import chosen_seed
from bataille.deals.case import Case, typed_case
from bataille.deals.forms.found import FileDeal
from bataille.deals.lines import BadLine
from bataille.deals.options import READING
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_named
from bataille.formats.options import dealt_rules, make_rules
from bataille.formats.results import Result, Settings
from bataille.games.options import choice
from bataille.games.rules import Rules
from bataille.games.variant import VariantRules, refuse_variant
from bataille.notation.dealt import Dealt
from bataille.notation.doubts import ABOUT_NUMBERING
from bataille.notation.forms import Split, is_simple
from bataille.notation.names import names_found, one_line, seated
from bataille.notation.reading import MAX_LINE, join_hands, read_written
from bataille.notation.spelling import write_deal
from bataille.notation.values import as_list, split_value
from bataille.referee.ruling import Limits
from bataille.words.language import message


@runtime_checkable
class HeldPosition(Protocol):
    def as_case(self) -> Case: ...


ONE_DEAL = str, Result, HeldPosition
"""What is never a list of deals."""
Deal = str | Sequence[str] | Sequence[Sequence[int]] | Result | HeldPosition
"""A deal in any form, its hands one by one, an `@name`, an earlier result, or a `Position`."""
_ONLY_IF_TYPED = "notation.sizes_first", *ABOUT_NUMBERING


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
    takes_variants: bool = False
    dealt: Dealt | None = None
    """This and the next two are taken out of `options`."""
    counted: bool = False
    encoding: str | None = None

    def __post_init__(self) -> None:
        vars(self)["seed"] = None if self.seed is None else chosen_seed(self.seed)
        options = dict(self.options)
        dealt, counted, encoding = (options.pop(name, None) or getattr(self, name) for name in READING)
        if dealt and counted:
            raise BatailleError(message("notation.dealt_or_counted"))
        vars(self).update(options=options, counted=bool(counted), encoding=encoding and str(encoding))
        vars(self)["dealt"] = dealt and choice(Dealt).read("--dealt", dealt)

    @cached_property
    def own_rules(self) -> Rules:
        """For a call that reads no deal."""
        self._refuse_reading()
        return self._rules

    @cached_property
    def _rules(self) -> Rules:
        return self._playable(make_rules(self.rules, self.options))

    @cached_property
    def typed_rules(self) -> Rules:
        """An earlier result's rules also serve for a later position, whose hands have other sizes."""
        rules = self._rules
        dealt_whole = self.options.get("hands") is None and not rules.dealing.aside
        return replace(rules, hands=None) if dealt_whole else rules

    @cached_property
    def own_limits(self) -> Limits:
        return self._limits_over(Limits())

    def case(self, deal: Deal | None) -> Case:
        """With no deal, one is dealt from the seed."""
        if self.encoding and not isinstance(deal, Result):
            raise BatailleError(message("notation.no_file"))
        if deal is None:
            rules, seed = dealt_rules(self.own_rules), chosen_seed(self.seed)
            return self._named(Case(rules.dealing.shuffled(seed), rules, self.own_limits, seed))
        if isinstance(deal, Result):
            return self._stored(deal)
        if isinstance(deal, str):
            return self._pasted(deal)
        if isinstance(deal, HeldPosition):
            return self._held(deal.as_case())
        if (parts := as_list(deal)) and all(isinstance(part, str) for part in parts):
            return self._in_parts(parts)
        return self.written_case(split_value(deal))

    def written_case(self, deal: str | Split) -> Case:
        """One deal, with no title or comment around it."""
        if isinstance(deal, str) and deal.lstrip().startswith("@"):
            return self._stored(entry_named(deal).result)._replace(name=None)
        written = read_written(deal, self.typed_rules, self.dealt, self.counted)
        return self._named(typed_case(written, self.typed_rules, self.own_limits, self.seed))

    def stored_case(self, deal: str | Split, settings: Settings, fields: Mapping[str, Any]) -> Case:
        """A deal that brings its own settings. Another preset replaces its rules, and options amend them."""
        if isinstance(deal, str) and deal.lstrip().startswith("@"):
            return self.written_case(deal)
        rules, limits, seed = settings
        chosen = self._rules_over(rules)
        limits = self.own_limits if limits is None else self._limits_over(limits)
        written = read_written(deal, chosen, self.dealt, self.counted)
        if written.warnings:
            # JSON has no need of sizes, and a deal that comes with its rules was written by a program.
            idle = _ONLY_IF_TYPED if rules else _ONLY_IF_TYPED[: "deal" in fields]
            doubts = tuple(doubt for doubt in written.warnings if getattr(doubt, "key", "") not in idle)
            written = written._replace(warnings=doubts)
        case = typed_case(written, chosen, limits, seed if self.seed is None else self.seed)
        if seed is not None and not chosen.random and case.rules.dealing.shuffled(seed) == case.deal:
            case = case._replace(seed=seed)
        if (name := fields.get("name")) or fields.get("names"):
            names = names_found(fields.get("names"), len(case.deal.hands))
            case = case._replace(name=one_line(name) or case.name, names=names or case.names)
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
        self._refuse_reading(("dealt", "counted"))
        names = {"name": result.name, "names": list(result.names)}
        return self.stored_case(result.deal, (result.rules, result.limits, result.seed), names)

    def _held(self, case: Case) -> Case:
        """Under its own rules a position is not checked again, since play made it."""
        self._refuse_reading()
        if self._rules_over(case.rules) != case.rules:
            settings = case.rules, None, case.seed
            return self.stored_case(write_deal(case.deal, case.rules), settings, {"names": list(case.names)})
        seed = self.seed if case.rules.random and self.seed is not None else case.seed
        return self._named(case._replace(limits=self.own_limits, seed=seed))

    def _rules_over(self, rules: Rules | None) -> Rules:
        if rules is None or self.rules not in (None, rules.name):
            return self.typed_rules
        return self._playable(make_rules(rules, self.options) if self.options else rules)

    def _playable(self, rules: Rules) -> Rules:
        if not self.takes_variants:
            refuse_variant(rules)
        elif isinstance(rules, VariantRules) and not rules.turn:
            raise BatailleError(message("library.variant_from_json", name=repr(rules.name)))
        return rules

    def _in_parts(self, parts: list[str]) -> Case:
        """Each part is a hand, unless a shell has cut one text up at its spaces."""
        if self.dealt or self.counted or len(parts) == 1:
            return self._pasted(" ".join(parts) if self.dealt else "\n".join(parts))
        try:
            return self._pasted(join_hands(parts))
        except BatailleError as refusal:
            try:
                return self.written_case(" ".join(parts))
            except BatailleError:
                raise refusal from None

    def _pasted(self, text: str) -> Case:
        """What is not one deal as it stands may be a file's worth of text, with a title or comments."""
        lines, refusal = text.strip().splitlines(), None
        if (len(lines) < 2 and not re.match(r'\s*\{\s*"', text)) or is_simple(text) or len(text) > MAX_LINE:
            try:
                return self.written_case(text)
            except BatailleError as error:
                if len(text) > MAX_LINE or (len(lines) < 2 and not re.search(r'#|\{\s*"', text)):
                    raise
                refusal = error
        # The readers of files are loaded only now, so that `check` starts at once.
        from bataille.deals.files import read_text

        found = list(islice(read_text(lines, self), 2))
        if bad := next((item for item in found if isinstance(item, BadLine)), None):
            raise refusal or BatailleError(str(bad) if lines[1:] else bad.message)
        if len(found) > 1:
            raise BatailleError(message("notation.several_deals"))
        return cast(FileDeal, found[0]).case

    def _named(self, case: Case) -> Case:
        if self.names is not None:
            case = case._replace(names=seated(self.names, len(case.deal.hands)))
        return case._replace(with_final=True) if self.with_final else case

    def _refuse_reading(self, names: Sequence[str] = READING) -> None:
        if name := next((name for name in names if getattr(self, name)), None):
            raise BatailleError(message("notation.nothing_to_read", name=name))

    def _limits_over(self, limits: Limits) -> Limits:
        given = {name: value for name, value in self.limit_options.items() if value is not None}
        if "pace" in given and "minutes" not in given and limits.minutes is None:
            raise BatailleError(message("check.pace_alone"))
        return replace(limits, **given) if given else limits
