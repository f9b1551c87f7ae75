"""How much simple habits gain on `loser-first`: the table under "A rule for a child" in docs/game-theory.md.

python tests/benchmarks/habits.py [DEALS]
"""

import sys

from bataille.cards.card import ACE, KING
from bataille.commands.tournament.cells import cell_of, cell_outcomes
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.players import aces, memory
from bataille.kernels.dealer import sample
from bataille.playing.estimates import mean_of
from bataille.referee.ruling import Limits

SEED = 1


def second_from(rank):
    def habit(view):
        order = sorted(view.table, reverse=True)
        return order[::-1] if len(order) == 2 and order[0] >= rank else order

    return habit


HABITS = {
    "sorted": "sorted",
    "loser-first+sorted": "loser-first+sorted",
    "sorted, but an ace second": second_from(ACE),
    "sorted, but a king or an ace second": second_from(KING),
    "aces": aces,
    "memory": memory,
}


def main(count):
    rules = dealt_rules(make_rules("bataille", {}))
    deals, limits = sample(rules.dealing, SEED, 0, count, random=True), Limits(max_turns=27_040)
    for name, habit in HABITS.items():
        first = cell_outcomes(cell_of(rules, habit, "loser-first"), deals, limits)
        second = cell_outcomes(cell_of(rules, "loser-first", habit), deals, limits)
        both = (first == 1).astype(int) - (first == 2) + (second == 2) - (second == 1)
        payoff = mean_of(count, int(both.sum()), int(both @ both))
        print(f"{name:46} {payoff.value / 2:+.3f} ± {(payoff.high - payoff.value) / 2:.3f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
