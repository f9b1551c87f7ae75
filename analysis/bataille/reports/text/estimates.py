"""What the answers of `odds`, `solve` and `tournament` share: figures with their error, and the rules."""

import shlex
from dataclasses import replace

from bataille.formats.written_rules import write_flags
from bataille.games.rules import PRESETS, Rules, WarRules
from bataille.theory.estimates import Estimate


def margin(estimate: Estimate) -> float:
    """The wider side of the interval."""
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def percent(share: Estimate | None) -> str:
    if share is None:
        return "-"
    digits = 1 if margin(share) >= 0.001 else 2 if margin(share) >= 0.0001 else 3
    return f"{share.value:.{digits}%} ± {100 * margin(share):.{digits}f}"


def rules_line(rules: Rules, *more: str) -> str:
    """The options that give these rules, with `more` where a command takes over the pickup."""
    if isinstance(rules, WarRules) and isinstance(preset := PRESETS[rules.name], WarRules) and more:
        rules = replace(rules, pickup=preset.pickup)
    flags = write_flags(rules)
    named = flags if "--rules" in flags else ["--rules", rules.name, *flags]
    return f"Rules: {shlex.join([*named, *more])}"
