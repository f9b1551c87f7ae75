"""The table of `--vary`, for a deal or for a census."""

from collections.abc import Iterator, Mapping, Sequence

from bataille.explore.census.answer import Census, CensusRow
from bataille.explore.intervals import share_interval
from bataille.formats.results import Result
from bataille.formats.variations import Variation, as_options
from bataille.formats.written_rules import rules_label
from bataille.games.rules import Rules
from bataille.referee.ruling import Verdict
from bataille.reports.text.columns import columns
from bataille.reports.text.result import short_answer, was_dealt
from bataille.reports.text.rules import dealing_sentences, rule_sentences, slapper_sentences
from bataille.words.language import Language, language, paragraph


def deal_table(rows: Sequence[tuple[Variation, Result]], pace: float, lang: str = "en") -> Iterator[str]:
    words, names = language(lang), [f"--{name}" for name in rows[0][0].values]
    table = [[*names, words.say("vary.minutes"), words.say("vary.outcome")]]
    for variation, result in rows:
        cards = result.cards if result.verdict is Verdict.ENDS else None
        minutes = minutes_in_words(cards, pace, words)
        table.append([*variation.values.values(), minutes, short_answer(result, lang)])
    yield from columns(table, "<" * len(names) + "><")
    notes = [words.say("vary.clock", pace=words.decimal(pace))]
    if seeds := {result.seed for _, result in rows} - {None}:
        chance = any(result.rules.random for _, result in rows)
        notes.append(words.say("vary.chance" if chance else "vary.dealt", seed=str(seeds.pop())))
    yield from paragraph(notes)
    yield from deal_notes(rows, words)
    yield from _first_row(rows[0][1].rules, words)


def census_table(rows: Sequence[CensusRow], pace: float, lang: str = "en") -> Iterator[str]:
    words = language(lang)
    if not rows:
        yield words.say("vary.no_rows")
        return
    first, names = rows[0].census, [f"--{name}" for name in rows[0].values]
    outcomes = outcome_shares([row.census for row in rows], words)
    if first.minutes:
        finished = words.say("vary.finished", minutes=first.minutes)
        outcomes[finished] = [(row.census.finished or 0) / row.census.deals for row in rows]
    table = [[*names, *outcomes, words.say("vary.usual"), words.say("vary.long")]]
    for row, *shares in zip(rows, *outcomes.values(), strict=True):
        usual, long = (minutes_in_words(cards, pace, words) for cards in (row.usual_cards, row.long_cards))
        # The times are of the games that end, so alone they would hide the longest games of all.
        if row.long_cards and (row.census.endless or row.census.undecided):
            long = words.say("vary.or_never" if row.census.endless else "vary.or_more", time=long)
        table.append([*row.values.values(), *(_percent(share, words) for share in shares), usual, long])
    if first.seed is None:
        yield words.say("vary.every_deal")
    else:
        # A share of one half has the widest interval.
        low, high = share_interval(first.deals // 2, first.deals)
        yield words.say("vary.sample", deals=first.deals, seed=str(first.seed), points=50 * (high - low))
    yield from columns(table, "<" * len(names) + ">")
    yield from paragraph([words.say("vary.clock", pace=words.decimal(pace)), words.say("vary.percentiles")])
    if any(row.census.undecided for row in rows):
        yield words.say("census.undecided", turns=str(first.max_turns))
    yield from census_notes(rows, words)
    yield from _first_row(first.rules, words)


def deal_notes(rows: Sequence[tuple[Variation, Result]], words: Language) -> list[str]:
    dealt = [(variation.values, result.rules) for variation, result in rows if was_dealt(result)]
    return [*_hands_of(dealt, words), *_slappers([result.rules for _, result in rows], words)]


def census_notes(rows: Sequence[CensusRow], words: Language) -> list[str]:
    dealt = [(row.values, row.census.rules) for row in rows]
    return [*_hands_of(dealt, words), *_slappers([rules for _, rules in dealt], words)]


def _hands_of(rows: Sequence[tuple[Mapping[str, str], Rules]], words: Language) -> list[str]:
    """How the rows were dealt: once for all if they agree, or else under the options that bear on it."""
    dealings = {}
    for values, rules in rows:
        label = as_options(
            {name: value for name, value in values.items() if name in ("rules", *Rules.options())}
        )
        dealings[label] = " ".join(dealing_sentences(rules, words))
    if len(set(dealings.values())) == 1:
        return list(dealings.values())[:1]
    return [words.say("vary.dealing", row=label, hands=hands) for label, hands in dealings.items()]


def _slappers(rows: Sequence[Rules], words: Language) -> list[str]:
    return list(dict.fromkeys(sentence for rules in rows for sentence in slapper_sentences(rules, words)))


def _first_row(rules: Rules, words: Language) -> Iterator[str]:
    yield words.say("vary.first_row", rules=rules_label(rules))
    said = set(slapper_sentences(rules, words))
    game, *others = (sentence for sentence in rule_sentences(rules, words) if sentence not in said)
    yield from paragraph([f"  {game}", *others])


def outcome_shares(censuses: Sequence[Census], words: Language) -> dict[str, list[float | None]]:
    """For each outcome worth a column, its share in each census. None is for a seat that is not there."""
    counts: dict[str, list[int | None]] = {words.say("census.endless"): [each.endless for each in censuses]}
    for seat in range(max(len(each.wins) for each in censuses)):
        won = [each.wins[seat] if seat < len(each.wins) else None for each in censuses]
        counts[words.say("answer.player", seat=seat + 1)] = won
    for key, name in ("census.draws", "draws"), ("census.no_verdict", "undecided"):
        if any(rare := [getattr(each, name) for each in censuses]):
            counts[words.say(key)] = rare
    deals = [each.deals for each in censuses]
    return {
        name: [None if count is None else count / total for count, total in zip(column, deals, strict=True)]
        for name, column in counts.items()
    }


def minutes_in_words(cards: float | None, pace: float, words: Language) -> str:
    if cards is None:
        return "-"
    minutes = cards * pace / 60
    return words.figure(minutes, ",.0f" if minutes >= 10 else ".1f" if minutes >= 1 else ".2g")


def _percent(share: float | None, words: Language) -> str:
    """Rounding never makes a rare outcome look impossible, or a common one certain."""
    if share is None:
        return "-"
    if 0 < share < 0.001:
        return "<" + words.figure(0.001, ".1%")
    if 0.999 < share < 1:
        return ">" + words.figure(0.999, ".1%")
    return words.figure(share, ".1%")
