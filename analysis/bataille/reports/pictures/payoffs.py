"""A tournament's payoffs as a picture."""

from pathlib import Path

from bataille.reports.pictures.figures import caption, figure, save
from bataille.reports.text.estimates import rules_line
from bataille.reports.text.rules import deck_caption
from bataille.reports.text.tournament import largest_margin, signed, tables_of
from bataille.theory.tournament.answer import Tournament
from bataille.words.language import Language


def draw_payoffs(played: Tournament, path: Path, words: Language) -> None:
    names, tables = played.strategies, tables_of(played, words)
    places = range(len(names))
    widest = max(abs(cell.value) for row in played.seats[0].payoffs for cell in row) or 1
    side = max(0.56 * len(names), 2.6)
    with figure(3 * side + 1.4, side + 1.7) as drawn:
        panels = drawn.subplots(1, 3, sharey=True)
        for axes, (title, standings) in zip(panels, tables.items(), strict=True):
            payoffs = [[cell.value for cell in row] for row in standings.payoffs]
            axes.pcolormesh(
                places, places, payoffs, cmap="RdBu", vmin=-widest, vmax=widest, edgecolor="white"
            )
            for y, row in enumerate(payoffs):
                for x, payoff in enumerate(row):
                    ink = "white" if abs(payoff) > 0.6 * widest else "black"
                    axes.text(x, y, signed(payoff, words), ha="center", va="center", color=ink, fontsize=8)
            axes.set_title(f"{title} (± {largest_margin(standings, words)})")
            axes.set_xticks(places, names, rotation=35, ha="right", rotation_mode="anchor")
            axes.set_xlabel(words.say("tournament.against"))
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
        panels[0].set_yticks(places, names)
        panels[0].invert_yaxis()
        key = "tournament.plot_at_limit" if played.turns else "tournament.plot"
        title = words.say(key, deals=played.deals, turns=played.turns)
        drawn.suptitle(f"{title}\n{rules_line(played.rules, words)}", fontsize=11)
        caption(drawn, deck_caption(played.rules, words))
        save(drawn, path)
