"""The histogram of a census."""

import os

from bataille.explore.census.answer import Census
from bataille.formats.written_rules import rules_label
from bataille.reports.pictures.figures import SEAT_COLOURS, caption, figure, save
from bataille.reports.text.rules import deck_caption
from bataille.words.language import Language

BARS = 80


def draw_census(census: Census, path: str | os.PathLike[str], words: Language) -> None:
    """The lengths twice: on a plain scale for the bulk, and on a logarithmic one for the long games."""
    longest = max(census.lengths, default=1)
    # Many rules favour even or odd lengths, so bars of an odd width would be jagged.
    width = 1 if longest <= BARS else 2 * -(-longest // (2 * BARS))
    edges = [turns + 0.5 for turns in range(0, longest + width, width)]
    with figure(10, 4.2) as drawn:
        for axes, log in zip(drawn.subplots(1, 2), (False, True), strict=True):
            weights = list(census.lengths.values())
            axes.hist(list(census.lengths), edges, weights=weights, log=log and bool(weights))
            axes.set_xlabel(words.say("census.turns" if width == 1 else "census.turns_a_bar", width=width))
            axes.set_ylabel(words.say("census.games_log" if log else "census.games"))
            axes.yaxis.set_major_formatter(lambda games, _: words.number(round(games)))
            axes.yaxis.set_minor_formatter("")
            if census.mean_turns:
                axes.axvline(
                    census.mean_turns,
                    color=SEAT_COLOURS[1],
                    label=words.say("census.mean", turns=census.mean_turns),
                )
                axes.legend()
        rules, ended = rules_label(census.rules), sum(census.lengths.values())
        drawn.suptitle(words.say("census.title", rules=rules, ended=ended, deals=census.deals), wrap=True)
        caption(drawn, deck_caption(census.rules, words))
        save(drawn, path)
