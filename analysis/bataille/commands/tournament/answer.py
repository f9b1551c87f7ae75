"""What `tournament` answers, its text and its picture. A win pays 1, a loss −1, and anything else 0."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bataille.formats.results import Summary
from bataille.games.players import BUILT_IN
from bataille.games.rules import Rules
from bataille.playing.estimates import Estimate
from bataille.telling.figures import columns, margin, rules_line, terms_lines
from bataille.telling.pictures.figures import caption, figure, save
from bataille.telling.rules import deck_caption
from bataille.words.language import Language, language


@dataclass(frozen=True)
class Standings:
    """How each strategy fares against each other, from one seat or from both."""

    payoffs: tuple[tuple[Estimate, ...], ...]
    """Mean payoffs, as `payoffs[own strategy][opponent's]`."""
    dominated: Mapping[str, tuple[str, ...]]
    """For each strategy, the others that do better than it against every opponent, beyond sampling error."""


@dataclass(frozen=True)
class Tournament(Summary):
    rules: Rules
    """The rules of every game, except for the pickup or slapping habit, which the strategies set."""
    strategies: tuple[str, ...]
    deals: int
    """Every pair of strategies plays the same deals."""
    seed: int
    turns: int | None
    undecided: int
    """Games that outlasted `max_turns` and were scored 0, over all pairs."""
    seats: tuple[Standings, Standings]
    overall: Standings
    """The mean of the two seats' tables."""
    value: Estimate
    """Seat 1's mean payoff at the equilibrium."""
    equilibrium: tuple[Mapping[str, float], Mapping[str, float]]
    """How often each seat should play each strategy, as estimated from the sample."""

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        yield from _terms(self, words)
        for title, table in tables_of(self, words).items():
            yield from ("", *_table(title, table, self, words))
        yield from ("", *_equilibrium(self, words))
        yield from terms_lines(self.rules, words, dealt=True, players_choose=True)


def tables_of(played: Tournament, words: Language) -> dict[str, Standings]:
    by_seat = {words.say("tournament.from_seat", seat=n): table for n, table in enumerate(played.seats, 1)}
    return by_seat | {words.say("tournament.overall"): played.overall}


def largest_margin(standings: Standings, words: Language) -> str:
    return words.figure(max(margin(cell) for row in standings.payoffs for cell in row), ".3f")


def signed(payoff: float, words: Language) -> str:
    return words.figure(payoff, "+z.3f")


def _terms(played: Tournament, words: Language) -> Iterator[str]:
    yield words.say("tournament.sample", deals=played.deals, seed=str(played.seed))
    yield words.say("tournament.payoff_at_limit" if played.turns else "tournament.payoff", turns=played.turns)
    if BUILT_IN.keys() & played.strategies:
        yield from map(words.say, ("tournament.knows", "tournament.knows_less"))
    if played.undecided:
        yield words.say("tournament.undecided", games=played.undecided)


def _table(title: str, standings: Standings, played: Tournament, words: Language) -> Iterator[str]:
    yield words.say("tournament.table", title=title, margin=largest_margin(standings, words))
    named = zip(played.strategies, standings.payoffs, strict=True)
    rows = ((name, *(signed(cell.value, words) for cell in row)) for name, row in named)
    yield from columns([("", *played.strategies), *rows])
    for name, betters in standings.dominated.items():
        yield "  " + words.say("tournament.dominated", name=name, betters=", ".join(betters))
    if not standings.dominated:
        yield "  " + words.say("tournament.none_dominated")


def _equilibrium(played: Tournament, words: Language) -> Iterator[str]:
    yield words.say("tournament.value", **{name: signed(n, words) for name, n in vars(played.value).items()})
    yield words.say("tournament.equilibrium")
    for seat, mix in enumerate(played.equilibrium, 1):
        shares = ", ".join(f"{name} {words.figure(share, '.1%')}" for name, share in mix.items())
        yield "  " + words.say("tournament.mix", seat=seat, shares=shares)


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
