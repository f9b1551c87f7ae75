"""A tournament, told to a person."""

from collections.abc import Iterator

from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import margin, terms_lines
from bataille.theory.players.memory import BUILT_IN
from bataille.theory.tournament.answer import Standings, Tournament
from bataille.words.language import Language, language


def tournament_answer(played: Tournament, lang: str = "en") -> str:
    words = language(lang)
    tables = (_table(title, table, played, words) for title, table in tables_of(played, words).items())
    rules = terms_lines(played.rules, words, dealt=True, players_choose=True)
    parts = _terms(played, words), *tables, [*_equilibrium(played, words), *rules]
    return "\n\n".join(map("\n".join, parts))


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
