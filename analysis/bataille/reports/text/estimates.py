"""What the answers of `odds`, `solve` and `tournament` share: figures with their error, and the rules."""

from collections.abc import Iterator

from bataille.formats.options import make_rules
from bataille.formats.written_rules import write_flags, write_rules
from bataille.games.rules import PRESETS, Rules, WarRules
from bataille.reports.text.commands import shell_line
from bataille.reports.text.rules import dealing_sentences, pickup_sentences, rule_sentences
from bataille.theory.estimates import Estimate
from bataille.words.language import Language, paragraph


def margin(estimate: Estimate) -> float:
    """How far the interval reaches from the estimate, on its wider side."""
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def percent(share: Estimate | None, words: Language) -> str:
    if share is None:
        return "-"
    digits = 1 if margin(share) >= 0.001 else 2 if margin(share) >= 0.0001 else 3
    return f"{words.figure(share.value, f'.{digits}%')} ± {words.figure(100 * margin(share), f'.{digits}f')}"


def roughly(share: Estimate, words: Language) -> str:
    """In whole percents, which never make a rare outcome look impossible, or a common one certain."""
    if 0 < share.value < 0.01 or 0.99 < share.value < 1:
        return words.say("odds.rare" if share.value < 0.01 else "odds.nearly_all")
    return words.figure(share.value, ".0%")


def rules_line(rules: Rules, words: Language, pickup: str | None = None) -> str:
    """The options that give these rules. A solver gives the `pickup` that it played in place of theirs."""
    if pickup:
        rules = make_rules(rules, {"pickup": write_rules(PRESETS[rules.name])["pickup"]})
    flags = [*write_flags(rules), "--pickup", pickup] if pickup else write_flags(rules)
    named = flags if "--rules" in flags else ["--rules", rules.name, *flags]
    return words.say("theory.rules", flags=shell_line(named))


def terms_lines(
    rules: Rules, words: Language, *, dealt: bool, pickup: str | None = None, players_choose: bool = False
) -> Iterator[str]:
    """The hands, if the deck was `dealt`, and then the rules: as options, and in words.

    Where the `players_choose` how to pick up, the rules' own pickup was not played, and is left out.
    """
    if dealt:
        yield from paragraph(dealing_sentences(rules, words))
    yield rules_line(rules, words, pickup)
    unplayed = pickup_sentences(rules, words) if players_choose and isinstance(rules, WarRules) else []
    first, *others = (sentence for sentence in rule_sentences(rules, words) if sentence not in unplayed)
    yield from paragraph([f"  {first}", *others])
