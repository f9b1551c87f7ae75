"""The options of one call, and the case that they make of a deal and any settings that it brings."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from bataille.amounts import whole_number
from bataille.cards.chance import chosen_seed
from bataille.cases.case import Case, typed_case
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_named
from bataille.formats.options import RuleOptions, applies, chosen_rules, make_rules, typed_value
from bataille.formats.results import Result, Settings
from bataille.games.options import choice
from bataille.games.rules import OPTIONS, Rules
from bataille.games.variant import TableRules, VariantRules, refuse_variant
from bataille.notation.forms import Split
from bataille.notation.layout import Dealt, Top
from bataille.notation.names import names_found, one_line, seated
from bataille.notation.reading import ABOUT_NUMBERING, read_written
from bataille.referee.ruling import Limits
from bataille.words.language import message


class DealOptions(RuleOptions, total=False):
    """The rule options, and those of every function that takes a deal."""

    dealt: str | None
    counted: bool | None
    top: str | None
    column: str | int | None


class FileOptions(DealOptions, total=False):
    """The options of a function that also reads a file of deals."""

    encoding: str | None


READING = tuple(name for name in FileOptions.__annotations__ if name not in RuleOptions.__annotations__)
RULE_FIELDS = frozenset(OPTIONS) - {"players", "hands", "deck"}
"""The rules that may stand beside a deal. In people's files, those three names mean other things."""
_NO_LIMITS = Limits()
_NO_WORD = re.compile(r"([-+0-9., /]|yes|no|true|false|oui|non|vrai|faux)+")


@dataclass(frozen=True)
class CaseMaker:
    """An option that is None leaves the default or, for a stored result, its own setting."""

    rules: str | Rules | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    limit_options: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `Limits`."""
    seed: int | None = None
    names: str | Sequence[str] | None = None
    """The players' names, in place of any that a deal brings."""
    with_final: bool = False
    takes_variants: bool = False
    takes_tables: bool = False
    """Whether it takes at least the variants that are played on a `Table`, whose turns can be told."""
    dealt: Dealt | None = None
    """Taken out of `options`, like the fields below."""
    counted: bool = False
    top: Top | None = None
    column: str | int | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        options = dict(self.options)
        given = {name: options.pop(name, None) for name in READING}
        given = {name: getattr(self, name) if value is None else value for name, value in given.items()}
        dealt, counted, top, column, encoding = given.values()
        if dealt and counted:
            raise BatailleError(message("notation.dealt_or_counted"))
        vars(self).update(
            options=options,
            seed=None if self.seed is None else chosen_seed(self.seed),
            dealt=choice(Dealt).read("--dealt", dealt) if dealt else None,
            counted=bool(counted),
            top=None if top is None else choice(Top).read("--top", top),
            column=None if column is None else _read_column(column),
            encoding=encoding and str(encoding),
        )

    @cached_property
    def own_rules(self) -> Rules:
        """The rules of a call that reads no deal."""
        self._refuse_reading()
        return self._rules

    @cached_property
    def _rules(self) -> Rules:
        return self._playable(chosen_rules(self.rules, self.options))

    @cached_property
    def typed_rules(self) -> Rules:
        """The rules for a typed deal. An earlier result's hand sizes do not bind a later position."""
        rules = self._rules
        dealt_whole = self.options.get("hands") is None and not rules.dealing.aside
        return replace(rules, hands=None) if dealt_whole and rules.hands else rules

    @cached_property
    def own_limits(self) -> Limits:
        return self._limits_over(_NO_LIMITS)

    def written_case(self, deal: str | Split) -> Case:
        """The case for one deal's text, which has no title or comment around it."""
        if isinstance(deal, str) and deal.lstrip().startswith("@"):
            return self._stored(entry_named(deal).result)._replace(name=None)
        written = read_written(deal, self.typed_rules, self.dealt, self.counted, self.top)
        return self._named(typed_case(written, self.typed_rules, self.own_limits, self.seed))

    def stored_case(self, deal: str | Split, settings: Settings, fields: Mapping[str, Any]) -> Case:
        """The case for a deal that brings its own settings, and the other fields of its object or row.

        Another preset replaces the deal's rules, and options amend them.
        """
        if isinstance(deal, str) and deal.lstrip().startswith("@"):
            return self.written_case(deal)
        rules, limits, seed = settings
        if rules and ("hash" in fields or "format" in fields):
            self._refuse_top_last()
        chosen, ignored = self._rules_beside(rules, fields)
        limits = self.own_limits if limits is None else self._limits_over(limits)
        written = read_written(deal, chosen, self.dealt, self.counted, self.top)
        if written.warnings or ignored:
            # JSON has no need of sizes, and a program that wrote rules knew how it numbered its cards.
            needless = ["notation.sizes_first"] if rules or "deal" in fields else []
            needless += ABOUT_NUMBERING if rules else ()
            warnings = (each for each in written.warnings if getattr(each, "key", "") not in needless)
            written = written._replace(warnings=(*warnings, *ignored))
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
        self._refuse_top_last()
        names = {"name": result.name, "names": list(result.names)}
        return self.stored_case(result.deal, (result.rules, result.limits, result.seed), names)

    def _rules_beside(self, rules: Rules | None, fields: Mapping[str, Any]) -> tuple[Rules, tuple[str, ...]]:
        """The rules for a deal once fields such as `down` are obeyed, and a warning for each that is not."""
        chosen = self._rules_over(rules)
        if RULE_FIELDS.isdisjoint(fields) or (rules and rules.name != chosen.name):
            return chosen, ()
        typed = {name: value for name, value in self.options.items() if value is not None}
        untyped = (name for name in chosen.options() if name in RULE_FIELDS and name not in typed)
        beside = {name: fields[name] for name in untyped if fields.get(name) is not None}
        amended, ignored = _amended(chosen, json.dumps(beside))
        # A field may leave a typed option with nothing to do, as `ties` does `--down`. That is refused.
        if dependent := {name: value for name, value in typed.items() if OPTIONS[name].needs}:
            make_rules(amended, dependent)
        return amended, ignored

    def _rules_over(self, rules: Rules | None) -> Rules:
        if rules is None or self.rules not in (None, rules.name):
            return self.typed_rules
        return self._playable(chosen_rules(rules, self.options) if self.options else rules)

    def _playable(self, rules: Rules) -> Rules:
        if isinstance(rules, VariantRules) and not rules.function:
            raise BatailleError(message("library.variant_from_json", name=repr(rules.name)))
        if not (self.takes_variants or (self.takes_tables and isinstance(rules, TableRules))):
            refuse_variant(rules)
        return rules

    def _named(self, case: Case) -> Case:
        if self.names is not None:
            case = case._replace(names=seated(self.names, len(case.deal.hands)))
        return case._replace(with_final=True) if self.with_final else case

    def _refuse_reading(self, names: Sequence[str] = READING) -> None:
        if name := next((name for name in names if getattr(self, name)), None):
            raise BatailleError(message("notation.nothing_to_read", name=name))

    def _refuse_top_last(self) -> None:
        if self.top is Top.LAST:
            raise BatailleError(message("notation.own_top"))

    def _limits_over(self, limits: Limits) -> Limits:
        given = {name: value for name, value in self.limit_options.items() if value is not None}
        if "pace" in given and "minutes" not in given and limits.minutes is None:
            raise BatailleError(message("check.pace_alone"))
        return replace(limits, **given) if given else limits


def _read_column(given: object) -> str | int:
    """A column's name, or its number from 1."""
    if isinstance(given, str) and re.fullmatch("-?[0-9]{1,9}", given := given.strip()):
        given = int(given)
    return given if given and isinstance(given, str) else whole_number("--column", given, 1)


@lru_cache(maxsize=64)
def _amended(rules: Rules, fields: str) -> tuple[Rules, tuple[str, ...]]:
    """Apply the rules that stand beside a deal. They come as JSON, so that a long file's can be cached."""
    ignored = []
    for name, given in json.loads(fields).items():
        value = _as_typed(name, given) if isinstance(given, str) else given
        try:
            rules = rules if value == "" else make_rules(rules, {name: value})
        except BatailleError as error:
            # A column called `ties` or `order` that holds a number or a yes is not about that rule.
            is_another = OPTIONS[name].kind.choices and _NO_WORD.fullmatch(str(value).lower())
            if applies(name, rules) and not is_another:
                raise BatailleError(message("files.bad_field", name=name, cause=error.message)) from None
            ignored.append(message("files.field_ignored", name=name, cause=error.message))
    return rules, tuple(ignored)


def _as_typed(name: str, cells: str) -> object:
    """A rule's value as its option takes it. The cells of several rows come joined by `/`."""
    text = " ".join(cells.lower().split())
    for value in OPTIONS[name].kind.choices:
        text = text.replace(value.replace("-", " "), value)
    values = dict.fromkeys(cell for cell in text.split("/") if cell != "na")
    return typed_value(name, "/".join(list(values)[:3]))
