"""Rules written out, as JSON or as the options that give them, and read back."""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bataille.errors import BatailleError
from bataille.formats.options import applies, make_rules
from bataille.games.rules import DEFAULT_PRESET, OPTIONS, Rules
from bataille.games.variant import VariantRules
from bataille.words.language import message


def write_rules(rules: Rules) -> dict[str, Any]:
    """The settings, as JSON values that `read_rules` accepts."""
    written: dict[str, Any] = {"name": rules.name}
    if isinstance(rules, VariantRules):
        written["variant"] = True
    for name, option in rules.options().items():
        # Leave out defaults, so that a new option does not change older results.
        is_default = getattr(rules, name) == getattr(type(rules), name) == getattr(rules.preset, name)
        if applies(name, rules) and (option.always_written or not is_default):
            written[name] = _written(name, rules)
    return written


def read_rules(written: object) -> Rules:
    if isinstance(written, str):
        return make_rules(written, {})
    if not isinstance(written, dict) or "name" not in written:
        raise BatailleError(message("options.no_name"))
    options = dict(written)
    name = str(options.pop("name"))
    return make_rules(VariantRules(name=name) if options.pop("variant", False) else name, options)


def changed_options(rules: Rules, exact: bool = False) -> dict[str, str]:
    """The options that turn the preset into these rules. Only `exact` lists the usual deck and hands."""
    usual = replace(rules.preset, players=2)
    if not exact:
        deck, hands = replace(rules, deck=None).deck_in_use, replace(rules, hands=None).dealing.sizes
        usual = replace(usual, deck=deck, hands=hands)
    return {
        name: as_typed(value)
        for name, value in write_rules(rules).items()
        if name in OPTIONS and value not in (None, _written(name, usual))
    }


def write_flags(rules: Rules, exact: bool = False) -> list[str]:
    flags = [] if rules.name == DEFAULT_PRESET else ["--rules", rules.name]
    for name, text in changed_options(rules, exact).items():
        flags += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return flags


def rules_label(rules: Rules, exact: bool = False) -> str:
    flags = write_flags(rules, exact)
    return shlex.join(flags[1:] if "--rules" in flags else [rules.name, *flags])


def read_rules_label(label: str) -> Rules:
    flags = ["--rules", *shlex.split(label)]
    words = [part for flag in flags for part in (flag.split("=", 1) if flag.startswith("--") else [flag])]
    options = {flag.removeprefix("--"): text for flag, text in zip(words[::2], words[1::2], strict=True)}
    preset = options.pop("rules", None)
    return make_rules(preset, {name: typed_value(name, text) for name, text in options.items()})


def typed_value(name: str, text: str) -> object:
    """An option's text as the command line would parse it. The digits of a deck stay text."""
    takes_a_number = name in OPTIONS and OPTIONS[name].kind.typed is int
    return int(text) if takes_a_number and text.isdecimal() else text


def as_typed(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        return ",".join(map(str, value)) or "none"
    return "none" if value is None else str(value).strip()


def _written(name: str, rules: Rules) -> Any:
    value = getattr(rules, name)
    return None if value is None else OPTIONS[name].kind.write(value)
