"""One deal's `--vary` table, as text or a picture. `census --vary` reuses the note and label helpers here."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from bataille.formats.options import rules_label
from bataille.formats.results import Result
from bataille.formats.variations import Variation, as_options
from bataille.games.rules import Rules
from bataille.referee.ruling import Verdict
from bataille.telling.figures import columns, indented_rules, minutes_in_words
from bataille.telling.pictures.figures import SEAT_COLOURS, caption, figure, save
from bataille.telling.result import short_answer, was_dealt
from bataille.telling.rules import dealing_sentences, slapper_sentences
from bataille.words.language import Language, language, paragraph

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ENDLESS_COLOUR, DRAW_COLOUR, UNDECIDED_COLOUR = "#222222", "#999999", "#dddddd"
INCHES_A_ROW, INCHES_A_NOTE = 0.3, 0.16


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
    yield from first_row_lines(rows[0][1].rules, words)


def deal_notes(rows: Sequence[tuple[Variation, Result]], words: Language) -> list[str]:
    dealt = [(variation.values, result.rules) for variation, result in rows if was_dealt(result)]
    return [*hands_of(dealt, words), *slappers_of([result.rules for _, result in rows], words)]


def hands_of(rows: Sequence[tuple[Mapping[str, str], Rules]], words: Language) -> list[str]:
    """Say how the cards were dealt: once if all rows agree, or else for each set of dealing options."""
    dealings = {}
    for values, rules in rows:
        label = as_options(
            {name: value for name, value in values.items() if name in ("rules", *Rules.options())}
        )
        dealings[label] = " ".join(dealing_sentences(rules, words))
    if len(set(dealings.values())) == 1:
        return list(dealings.values())[:1]
    return [words.say("vary.dealing", row=label, hands=hands) for label, hands in dealings.items()]


def slappers_of(rows: Sequence[Rules], words: Language) -> list[str]:
    return list(dict.fromkeys(sentence for rules in rows for sentence in slapper_sentences(rules, words)))


def first_row_lines(rules: Rules, words: Language) -> Iterator[str]:
    yield first_row_label(rules, words)
    yield from indented_rules(rules, words, without=list(slapper_sentences(rules, words)))


def draw_deal_table(
    rows: Sequence[tuple[Variation, Result]], pace: float, path: str | os.PathLike[str], words: Language
) -> None:
    """Draw a bar for each row's minutes, in the winner's colour. A game with no end fills the width."""
    ended = [result.cards for _, result in rows if result.verdict is Verdict.ENDS]
    edge = 1.4 * max(ended, default=60) * pace / 60
    notes = [first_row_label(rows[0][1].rules, words), *deal_notes(rows, words)]
    with figure(9, 1.2 + INCHES_A_ROW * len(rows) + INCHES_A_NOTE * len(notes)) as drawn:
        caption(drawn, notes)
        axes = drawn.subplots()
        for place, (_, result) in enumerate(rows):
            if result.verdict is Verdict.ENDS:
                seat, time = result.winner, minutes_in_words(result.cards, pace, words)
                colour = SEAT_COLOURS[seat - 1] if seat else DRAW_COLOUR
                bar = axes.barh(place, result.cards * pace / 60, color=colour)
                axes.bar_label(
                    bar, [words.say("vary.won" if seat else "vary.drawn", time=time, seat=seat)], padding=4
                )
            else:
                never = result.verdict is Verdict.ENDLESS or result.proof
                bar = axes.barh(place, edge, color=ENDLESS_COLOUR if never else UNDECIDED_COLOUR)
                label = words.say("census.endless" if never else "census.no_verdict")
                axes.bar_label(bar, [label], label_type="center", color="white" if never else "black")
        axes.set_xlim(0, edge)
        label_rows(axes, [variation.values for variation, _ in rows])
        label_minutes(axes, pace, words)
        save(drawn, path)


def first_row_label(rules: Rules, words: Language) -> str:
    return words.say("vary.first_row", rules=rules_label(rules))


def label_rows(axes: "Axes", rows: Sequence[Mapping[str, str]]) -> None:
    axes.set_yticks(range(len(rows)), list(map(as_options, rows)))
    axes.set_ylim(len(rows) - 0.5, -0.5)


def label_minutes(axes: "Axes", pace: float, words: Language) -> None:
    axes.set_xlabel(words.say("vary.minutes_axis", pace=words.decimal(pace)))
    axes.xaxis.set_major_formatter(lambda minutes, _: words.figure(minutes, ",.6g"))
