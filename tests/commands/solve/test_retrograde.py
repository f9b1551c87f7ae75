from collections import Counter
from itertools import count

import pytest

from bataille.commands.solve import solve
from bataille.commands.solve.won_tables import BestPlay, WonTableGraph
from bataille.formats.options import make_rules
from tests.commands.solve.small_games import every_turn


def forced_wins(turns):
    """The (seat, turns) of each state with a forced win, found by looking one turn deeper at a time."""
    wins = {after: (after.holders[0], 0) for _, states in turns.values() for after in states if after.over}
    for depth in count(1):
        found = {}
        for state, (taker, following) in turns.items():
            winners = {wins.get(after, [None])[0] for after in following}
            if state not in wins and taker is not None and (taker in winners or winners == {1 - taker}):
                found[state] = taker if taker in winners else 1 - taker, depth
        if not found:
            break
        wins |= found
    return wins


def test_the_known_solution_of_4x2():
    solved = solve(rules="natural", deck="4x2", pickup="chosen")
    assert (solved.deals, solved.wins, solved.draws) == (2520, (1044, 1044), 432)


@pytest.mark.parametrize(
    ("pickup", "wins"), [("chosen,natural", (1782, 492)), ("natural,chosen", (492, 1782))]
)
def test_the_known_best_reply_on_4x2(pickup, wins):
    solved = solve(rules="natural", deck="4x2", pickup=pickup)
    assert (solved.wins, solved.draws, solved.exact, solved.pickup) == (wins, 246, True, pickup)


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "3x2", "down": 0, "short": "lose"},
        {"deck": "3x2", "down": 1, "short": "last-card"},
        {"deck": "2x3", "down": 0, "short": "draw", "hands": "2,4"},
        {"deck": "5x1", "hands": "3,2"},
        {"deck": "3x2", "down": 2, "short": "match"},
        {"deck": "2 2 5 A", "jokers": 1, "hands": "3,2", "order": "ace-low"},
        {"deck": "2 2 5 5 A", "hands": "3,2", "upset": "2:A"},
        {"deck": "3x2", "down": 0, "pickup": "chosen,table"},
        {"deck": "3x2", "down": 0, "pickup": "loser-pile,chosen"},
        {
            "deck": "1 1 2 2 3",
            "hands": "2,3",
            "down": 0,
            "pickup": "chosen,loser-first+sorted",
            "order": "low",
        },
    ],
)
def test_every_state_and_its_line_agree_with_a_plain_search(options):
    options = {"pickup": "chosen"} | options
    rules = make_rules("bataille", options | {"pickup": options["pickup"].replace("chosen", "random")})
    deals = list(rules.dealing.every_deal())
    turns, graph = every_turn(rules, deals), WonTableGraph(rules, deals)
    best, wins = BestPlay(graph), forced_wins(turns)
    for start in turns:
        assert best.win_by(graph.link_from(start)) == wins.get(start)
        state, line = start, list(best.line(start))
        for taker, order, after in line:
            assert taker == turns[state][0]
            assert after in turns[state][1]
            assert after.hands[taker][-len(order) :] == order
            assert wins.get(after) == (wins.get(state) and (wins[state][0], wins[state][1] - 1))
            state = after
        assert start not in wins or len(line) == wins[start][1] - 1

    solved = solve(**options)
    winners = Counter(wins.get(deal, [None])[0] for deal in deals)
    assert (*solved.wins, solved.draws) == (winners[0], winners[1], winners[None])
    assert solved.turns == max(wins[deal][1] for deal in deals if deal in wins)
