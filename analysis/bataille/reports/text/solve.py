"""A solved game, told to a person."""

from collections.abc import Iterator

from sympy import Rational

from bataille.formats.answers import write_fraction
from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import figure, rules_line
from bataille.theory.solve.answer import CHOSEN, ChosenSolution, RandomSolution
from bataille.words.language import Language, language

WIDEST_SOLUTION = 60
"""A fraction with more characters is left to the JSON."""


def solution_answer(solution: RandomSolution | ChosenSolution, lang: str = "en") -> str:
    words = language(lang)
    if isinstance(solution, RandomSolution):
        return "\n".join([*_random(solution, words), rules_line(solution.rules, words, "random")])
    told = _deal(solution, words) if solution.deal else _deck(solution, words)
    return "\n".join([*told, rules_line(solution.rules, words, CHOSEN)])


def _random(solution: RandomSolution, words: Language) -> Iterator[str]:
    key = "solve.random_deal" if solution.deal else "solve.random_deck"
    yield words.say(key, deal=words.cards(solution.deal or ""), deals=solution.deals)
    values = {
        words.say("solve.mean_turns"): solution.expected_turns,
        **{words.say("theory.seat_wins", seat=seat): chance for seat, chance in enumerate(solution.wins, 1)},
        words.say("theory.draw"): solution.draws,
    }
    rows = [
        (name, figure(words, float(value), ".6f"), _fraction(value, words)) for name, value in values.items()
    ]
    yield from columns(rows, "<><")
    yield words.say("solve.all_end")


def _fraction(value: Rational, words: Language) -> str:
    written = write_fraction(value)
    return (
        written
        if len(written) <= WIDEST_SOLUTION
        else words.say("solve.long_fraction", digits=len(written) - 1)
    )


def _deck(solution: ChosenSolution, words: Language) -> Iterator[str]:
    yield words.say("solve.chosen_deck", deals=solution.deals)
    counts = {words.say("theory.seat_wins", seat=seat): deals for seat, deals in enumerate(solution.wins, 1)}
    counts[words.say("solve.drawn")] = solution.draws
    yield from columns([(outcome, words.number(deals)) for outcome, deals in counts.items()])
    if solution.turns:
        yield words.say("solve.longest", turns=solution.turns)


def _deal(solution: ChosenSolution, words: Language) -> Iterator[str]:
    if solution.turns:
        yield words.say("solve.chosen_win", seat=solution.wins.index(1) + 1, turns=solution.turns)
    else:
        yield words.say("solve.chosen_draw")
    if solution.line:
        heading = [words.say(f"solve.{column}") for column in ("turn", "taker", "order", "hands")]
        rows = [
            (
                str(turn),
                words.say("theory.seat", seat=best.taker),
                words.cards(best.order),
                words.cards(best.state),
            )
            for turn, best in enumerate(solution.line, 1)
        ]
        yield from columns([heading, *rows], "><")
        states = [solution.deal, *(best.state for best in solution.line)]
        if (first := states.index(states[-1])) < len(rows):
            yield words.say("solve.repeats" if first else "solve.deal_repeats", turn=first)
        else:
            yield words.say("solve.last_turn", turn=len(rows) + 1)
