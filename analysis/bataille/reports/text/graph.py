"""The summary of a state graph, for a person."""

from collections.abc import Iterator

from bataille.graphs.summary import GraphSummary
from bataille.reports.text.result import deck_lines, rule_lines
from bataille.words.language import Language, language

_MOST_CYCLES = 10


def graph_answer(summary: GraphSummary, lang: str = "en") -> str:
    was_dealt = summary.deals > 1 or (summary.seed is not None and not summary.rules.random)
    terms = deck_lines if was_dealt else rule_lines
    return "\n".join([*_lines(summary, language(lang)), *terms(summary.rules, lang)])


def _lines(summary: GraphSummary, words: Language) -> Iterator[str]:
    if summary.name:
        yield summary.name
    yield words.say("graph.size", states=summary.states, edges=summary.edges, equal=summary.equal)
    yield from _one_game(summary, words) if summary.deals == 1 else _whole_deck(summary, words)
    # The longest path of a single game would only repeat its length, so it is left out.
    if summary.longest_path < summary.states - 1:
        yield words.say("graph.longest", n=summary.longest_path, state=words.cards(summary.longest_from))
    if summary.cut:
        yield words.say("graph.was_cut")
    if summary.seed is not None:
        yield words.say("graph.chance" if summary.rules.random else "graph.seed", seed=str(summary.seed))


def _one_game(summary: GraphSummary, words: Language) -> Iterator[str]:
    if summary.cycles:
        yield words.say("graph.is_endless", n=summary.cycles[0].period)
    elif any(summary.wins) and summary.names:
        yield words.say("graph.is_won_by", who=words.players(0, summary.names)[summary.wins.index(1)])
    elif any(summary.wins):
        yield words.say("graph.is_won", n=summary.wins.index(1) + 1)
    else:
        yield words.say("graph.is_drawn" if summary.draws else "graph.is_undecided")


def _whole_deck(summary: GraphSummary, words: Language) -> Iterator[str]:
    wins = [words.say("graph.won_by", n=won, seat=seat) for seat, won in enumerate(summary.wins, start=1)]
    yield words.say(
        "graph.fates", n=summary.deals, wins=", ".join(wins), draws=summary.draws, endless=summary.endless
    )
    yield words.say("graph.parts", n=summary.components, cycles=len(summary.cycles))
    for cycle in summary.cycles[:_MOST_CYCLES]:
        yield words.say("graph.basin", **vars(cycle) | {"state": words.cards(cycle.state)})
    if len(summary.cycles) > _MOST_CYCLES:
        yield words.say("graph.more", n=len(summary.cycles) - _MOST_CYCLES)
