"""What the answers of `odds`, `solve` and `tournament` share: figures with their error, and the rules."""

import shlex

from bataille.formats.options import make_rules
from bataille.formats.written_rules import write_flags, write_rules
from bataille.games.rules import PRESETS, Rules
from bataille.theory.estimates import Estimate
from bataille.words.language import Language


def margin(estimate: Estimate) -> float:
    """The wider side of the interval."""
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def percent(share: Estimate | None, words: Language) -> str:
    if share is None:
        return "-"
    digits = 1 if margin(share) >= 0.001 else 2 if margin(share) >= 0.0001 else 3
    return f"{words.figure(share.value, f'.{digits}%')} ± {words.figure(100 * margin(share), f'.{digits}f')}"


def rules_line(rules: Rules, words: Language, pickup: str | None = None) -> str:
    """The options that give these rules. `pickup` is for a command that takes theirs over."""
    if pickup:
        rules = make_rules(rules, {"pickup": write_rules(PRESETS[rules.name])["pickup"]})
    flags = write_flags(rules) + (["--pickup", pickup] if pickup else [])
    named = flags if "--rules" in flags else ["--rules", rules.name, *flags]
    return words.say("theory.rules", flags=shlex.join(named))
