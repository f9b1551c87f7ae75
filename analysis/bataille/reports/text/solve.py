"""A solved game, told to a person."""

from collections.abc import Iterator

from sympy import Rational

from bataille.formats.answers import write_fraction
from bataille.games.choices import Pickup
from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import terms_lines
from bataille.theory.solve.answer import ChosenSolution, RandomSolution
from bataille.words.language import Language, language

WIDEST_SOLUTION = 60
"""A fraction with more characters is left to the JSON."""


def solution_answer(solution: RandomSolution | ChosenSolution, lang: str = "en") -> str:
    words = language(lang)
    lines, dealt = [], not solution.deal or solution.seed is not None
    if solution.deal and solution.seed is not None:
        lines.append(words.say("answer.dealt", seed=str(solution.seed), deal=words.cards(solution.deal)))
    if isinstance(solution, RandomSolution):
        return "\n".join(
            [*lines, *_random(solution, words), *terms_lines(solution.rules, words, dealt=dealt)]
        )
    if seat := solution.chooser:
        lines.append(words.say("solve.reply", seat=seat, other=3 - seat, order=solution.rules.pickup[0]))
    told = _deal if solution.deal else _deck if solution.exact else _sample
    terms = terms_lines(solution.rules, words, dealt=dealt, pickup=solution.pickup, players_choose=True)
    return "\n".join([*lines, *told(solution, words), *terms])


def _random(solution: RandomSolution, words: Language) -> Iterator[str]:
    shuffles = "random" if solution.rules.pickups_used == {Pickup.RANDOM} else "mixed"
    key = f"solve.{shuffles}_deal" if solution.deal else f"solve.{shuffles}_deck"
    yield words.say(key, deal=words.cards(solution.deal or ""), deals=solution.deals)
    values = {
        words.say("solve.mean_turns"): solution.expected_turns,
        **{words.say("theory.seat_wins", seat=seat): chance for seat, chance in enumerate(solution.wins, 1)},
        words.say("theory.draw"): solution.draws,
    }
    rows = [
        (name, words.figure(float(value), ".6f"), _fraction(value, words)) for name, value in values.items()
    ]
    yield from columns(rows, "<><")
    yield words.say("solve.all_end")


def _fraction(value: Rational, words: Language) -> str:
    written = write_fraction(value)
    if len(written) > WIDEST_SOLUTION:
        return words.say("solve.long_fraction", digits=len(written) - 1)
    return written


def _deck(solution: ChosenSolution, words: Language) -> Iterator[str]:
    yield words.say("solve.chosen_deck", deals=solution.deals)
    counts = {words.say("theory.seat_wins", seat=seat): deals for seat, deals in enumerate(solution.wins, 1)}
    counts[words.say("solve.drawn")] = solution.draws
    yield from columns([(outcome, words.number(deals)) for outcome, deals in counts.items()])
    if solution.turns:
        yield words.say("solve.longest", turns=solution.turns)


def _sample(solution: ChosenSolution, words: Language) -> Iterator[str]:
    yield words.say("solve.sample", deals=solution.deals, seed=str(solution.seed))
    counts = {"solve.sample_won": sum(solution.wins), "solve.sample_undecided": solution.undecided}
    rows = [(words.say(key, seat=solution.chooser), words.number(n)) for key, n in counts.items()]
    yield from columns(rows)
    if solution.turns:
        yield words.say("solve.longest_line", turns=solution.turns)


def _deal(solution: ChosenSolution, words: Language) -> Iterator[str]:
    if not solution.exact:
        key = "solve.line_found" if solution.turns else "solve.no_line"
        yield words.say(key, seat=solution.chooser, turns=solution.turns)
    elif solution.turns:
        yield words.say("solve.chosen_win", seat=solution.wins.index(1) + 1, turns=solution.turns)
    else:
        yield words.say("solve.chosen_draw")
    if solution.line:
        heading = [words.say(f"solve.{column}") for column in ("turn", "taker", "order", "hands")]
        rows = []
        for turn, best in enumerate(solution.line, 1):
            taker = words.say("theory.seat", seat=best.taker)
            rows.append((str(turn), taker, words.cards(best.order), words.cards(best.state)))
        yield from columns([heading, *rows], "><")
        states = [solution.deal, *(best.state for best in solution.line)]
        if (first := states.index(states[-1])) < len(rows):
            yield words.say("solve.repeats" if first else "solve.deal_repeats", turn=first)
        else:
            yield words.say("solve.last_turn", turn=len(rows) + 1)
