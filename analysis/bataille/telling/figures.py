"""Format estimates with their margins of error, columns of numbers, and the rules under which they hold."""

from collections.abc import Container, Iterator, Sequence

from bataille.formats.options import make_rules, write_flags, write_rules
from bataille.games.rules import PRESETS, Rules, WarRules
from bataille.playing.estimates import Estimate
from bataille.telling.command_lines import shell_line
from bataille.telling.rules import dealing_sentences, pickup_sentences, rule_sentences
from bataille.words.language import Language, Player, paragraph


def margin(estimate: Estimate) -> float:
    """How far the interval reaches from the estimate, on its wider side."""
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def percent(share: Estimate | None, words: Language) -> str:
    if share is None:
        return "-"
    digits = 1 if margin(share) >= 0.001 else 2 if margin(share) >= 0.0001 else 3
    return f"{words.figure(share.value, f'.{digits}%')} ± {words.figure(100 * margin(share), f'.{digits}f')}"


def roughly(share: Estimate | float, words: Language) -> str:
    """In whole percents, which never make a rare outcome look impossible, or a common one certain."""
    value = share.value if isinstance(share, Estimate) else share
    if 0 < value < 0.01 or 0.99 < value < 1:
        return words.say("odds.rare" if value < 0.01 else "odds.nearly_all")
    return words.figure(value, ".0%")


def who_wins(wins: Sequence[float], draws: float, players: Sequence[Player], words: Language) -> str:
    """Each player's chance of winning, as part of a sentence, with the favourite first."""
    ranking = sorted(zip(players, wins, strict=True), key=lambda pair: -pair[1])
    shares = []
    for place, (who, won) in enumerate(ranking):
        said = words.say("odds.other" if place else "odds.favourite", who=who, share=roughly(won, words))
        shares.append(said[0].lower() + said[1:] if who.is_reader else said)
    if draws >= 0.005:
        shares.append(words.say("odds.drawn", share=roughly(draws, words)))
    return words.listed(shares)


def limit_in_words(turns: int | None, minutes: float | None, words: Language) -> str:
    key = "both" if turns and minutes else "turns" if turns else "minutes"
    return words.say(f"limit.{key}", turns=turns, minutes=minutes)


def agreed_in_words(
    limit: str, wins: Sequence[float], draws: float, players: Sequence[Player], words: Language
) -> str:
    """The sentence that an answer under an agreed limit starts with."""
    if len(shares := {roughly(won, words) for won in wins}) > 1:
        return words.say("limit.outcome", limit=limit, shares=who_wins(wins, draws, players, words))
    key = "limit.even_with_draws" if draws >= 0.005 else "limit.even"
    return words.say(key, limit=limit, share=shares.pop(), draws=roughly(draws, words))


def rules_line(rules: Rules, words: Language, pickup: str | None = None) -> str:
    """The command-line options for these rules. `pickup`, if given, replaces the rules' own."""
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
    yield from indented_rules(rules, words, without=unplayed)


def indented_rules(rules: Rules, words: Language, without: Container[str]) -> Iterator[str]:
    first, *others = (sentence for sentence in rule_sentences(rules, words) if sentence not in without)
    return paragraph([f"  {first}", *others])


def columns(rows: Sequence[Sequence[str]], align: str = "<>") -> Iterator[str]:
    """Lay out the rows. `align` has < (left) or > (right) for each column, and its last one repeats."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = align.ljust(len(widths), align[-1])
    for row in rows:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=False))
        yield ("  " + "  ".join(cells)).rstrip()


def minutes_in_words(cards: float | None, pace: float, words: Language) -> str:
    if cards is None:
        return "-"
    minutes = cards * pace / 60
    return words.figure(minutes, ",.0f" if minutes >= 10 else ".1f" if minutes >= 1 else ".2g")
