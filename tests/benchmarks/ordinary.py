"""Each command and public function against the plain script that a user would write, the widest gap first.

python tests/benchmarks/ordinary.py [ROW ...]

A figure is our rate over the script's, in processor time, so above 1 we are the faster. Each row has a new
process and new deals. It does a small job, which pays for any loading, and then a large one. Run it twice
after a change, since compiling would count too. ROW is the start of the names to run.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import deque
from math import factorial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import bataille
from bataille.cases.case import case_of
from bataille.referee.judge import judge

ONE_CORE = {"workers": 1}
LETTERS = dict(zip(range(11, 15), "JQKA", strict=True))


def war_turn(hands):
    """Three cards go face down, a short hand fights with its last card, and the table goes under as laid."""
    table, shown = [], [0, 0]
    while shown[0] == shown[1] and any(hands):
        for _ in range(4 if table else 1):
            for seat in 0, 1:
                if hands[seat]:
                    shown[seat] = hands[seat].popleft()
                    table.append(shown[seat])
    hands[shown[1] > shown[0]].extend(table)


def war(deck):
    """The turns up to the end or to the first repeat."""
    left, right, met = deque(deck[:26]), deque(deck[26:]), set()
    while left and right and (now := (tuple(left), tuple(right))) not in met:
        met.add(now)
        if left[0] == right[0]:
            war_turn((left, right))
        else:
            (left if left[0] > right[0] else right).extend((left.popleft(), right.popleft()))
    return len(met)


def beggar(deck):
    player, waiting, met = deque(deck[:26]), deque(deck[26:]), set()
    while player and waiting and (now := (tuple(player), tuple(waiting))) not in met:
        met.add(now)
        pile, debt = [], 0
        while player:
            pile.append(card := player.popleft())
            if card in LETTERS or not debt:
                player, waiting, debt = waiting, player, card - 10 if card in LETTERS else 0
            elif (debt := debt - 1) == 0:
                break
        player, waiting = waiting, player
        player.extend(pile)
    return len(met)


def decks(count):
    return [random.sample([*range(2, 15)] * 4, 52) for _ in range(count)]


def lists(count, rules=None):
    return [[deck[:26], deck[26:]] for deck in decks(count)]


def texts(count, rules=None):
    def typed(hand):
        if rules == "beggar":
            return "".join(LETTERS.get(card, "-") for card in hand)
        return " ".join(LETTERS.get(card, str(card)) for card in hand)

    return ["/".join(map(typed, hands)) for hands in lists(count)]


def seed():
    return random.randrange(10**9)


def seeds(count):
    return range(first := seed(), first + count)


def results(count, rules=None):
    return [bataille.check(seed=each, rules=rules) for each in seeds(count)]


def ending(count):
    return [result for result in results(2 * count + 10) if result.winner][:count]


def turns_in(rulings):
    return sum(ruling.turns for ruling in rulings)


def own_turn(hands):
    hands = tuple(map(deque, hands))
    war_turn(hands)
    return hands, 2


ROWS = {}


def row(name, script, unit, small, large, given=lambda size: size):
    """Declare a job, which takes `given(size)` and returns how many "games" or "turns" it got through."""
    return lambda job: ROWS.setdefault(name, (script, unit, (small, large), given, job))


def for_both_games(game, script):
    def checked(deals):
        return len([bataille.check(deal, game) for deal in deals])

    def games(name, small, large, given=lambda size: size):
        return row(f"{name}-{game}", script, "games", small, large, given)

    def cases(count):
        return [case_of(bataille.check(seed=each, rules=game, max_turns=1))[:2] for each in seeds(count)]

    def array(count):
        import numpy as np

        return np.random.default_rng().permuted(np.tile(np.arange(2, 15), (count, 4)), axis=1)

    games("check-seed", 20, 20_000)(lambda count: len(results(count, game)))
    games("check-text", 20, 20_000, lambda count: texts(count, game))(checked)
    games("check-list", 20, 20_000, lists)(checked)
    games("check_file", 20, 10_000, lambda count: texts(count, game))(
        lambda lines: len(list(bataille.check_file(lines, game)))
    )
    games("check_many", 20, 200_000, array)(
        lambda rows: len(bataille.check_many(rows, game, **ONE_CORE).turns)
    )
    games("census", 100, 300_000)(lambda count: bataille.census(game, deals=count, **ONE_CORE).deals)
    games("odds", 100, 100_000)(lambda count: bataille.odds(None, game, deals=count, **ONE_CORE) and count)
    games("search", 1000, 300_000)(lambda count: bataille.search(game, deals=count, **ONE_CORE).deals)
    games("verify", 10, 300, lambda count: results(count, game))(lambda claims: len(bataille.verify(claims)))
    row(f"referee-{game}", script, "turns", 10, 400, cases)(
        lambda games: turns_in(judge(*each, bataille.Limits()) for each in games)
    )


def under_a_limit(game):
    """Against the same census with no limit, in place of a script."""

    def census(count, **limit):
        return bataille.census(game, deals=count, **limit, **ONE_CORE).deals

    row(f"limit-{game}", census, "census", 1000, 10**6)(lambda count: census(count, turns=50))


for preset in "war", "beggar", "corse":
    under_a_limit(preset)
for_both_games("war", war)
for_both_games("beggar", beggar)


@row("command-check", war, "games", 1, 5000, texts)
def _(lines):
    command = [sys.executable, "-m", "bataille", "check", "--file", "-"]
    subprocess.run(command, input="\n".join(lines), text=True, capture_output=True, check=True)
    return len(lines)


@row("deals", war, "games", 1, 30)
def _(count):
    return bataille.deals(where="turns=5000..", count=count).tried


@row("variant", war, "turns", 10, 1000)
def _(count):
    """Only the games that end have their turns counted, so this is a lower bound."""
    lengths = bataille.census(bataille.variant("own", own_turn), deals=count, **ONE_CORE).lengths
    return sum(turns * games for turns, games in lengths.items())


@row("vary_check", war, "turns", 1, 40, texts)
def _(deals):
    return turns_in(
        result for deal in deals for _, result in bataille.vary_check(deal, vary={"down": [2, 3]})
    )


@row("vary_census", war, "games", 100, 100_000)
def _(count):
    return count * len(bataille.vary_census({"down": [2, 3]}, deals=count, **ONE_CORE))


@row("merge", war, "games", 100, 100_000)
def _(count):
    """With the census of its shards."""
    same = {"deals": count, "seed": seed(), **ONE_CORE}
    return bataille.merge([bataille.census(shard=(part, 4), **same) for part in (1, 2, 3, 4)]).deals


@row("play", war, "turns", 1, 40, ending)
def _(games):
    return sum(len(list(bataille.play(game).turns())) for game in games)


@row("position", war, "turns", 1, 200, ending)
def _(games):
    return turns_in(game for game in games if bataille.position(game).step(game.turns).over)


@row("state_graph", war, "turns", 1, 20, ending)
def _(games):
    """With `graph_summary`."""
    return turns_in(game for game in games if bataille.graph_summary(bataille.state_graph(game)))


@row("report", war, "turns", 1, 3, ending)
def _(games):
    with TemporaryDirectory() as folder:
        bataille.report(games, out=Path(folder, "report"))
    return turns_in(games)


@row("diagnose", war, "games", 5, 200, ending)
def _(games):
    """The script would play each claim under each of 4 values of --down, 8 pickups and 2 ends of a hand."""
    bataille.diagnose([json.dumps({"deal": game.deal, "turns": game.turns}) for game in games])
    return 64 * len(games)


@row("endless", war, "games", 1, 30)
def _(count):
    """The script meets an endless game in about one deal of eight."""
    return 8 * len(bataille.endless(count=count, **ONE_CORE).found)


@row("tournament", war, "games", 100, 2000)
def _(count):
    bataille.tournament(strategies="memory,table", deals=count, **ONE_CORE)
    return 4 * count


@row("solve", war, "turns", 5, 7)
def _(cards):
    """The script would play a turn from each position of so many distinct cards, with both pickups."""
    bataille.solve(rules="natural", deck=f"{cards}x1", pickup="random")
    return 2 * (cards - 1) * factorial(cards)


def seconds(call, *arguments):
    def used():
        return time.process_time() + os.times().children_user + os.times().children_system

    began = used()
    return call(*arguments), used() - began


def script_rate(script, unit, size):
    if unit == "census":
        script(min(size, 10_000))
        return size / seconds(script, size)[1]
    shuffled = decks(300 if script is war else 2000)
    turns, taken = seconds(lambda: sum(map(script, shuffled)))
    return (turns if unit == "turns" else len(shuffled)) / taken


def ratios(name):
    script, unit, sizes, given, job = ROWS[name]
    found = []
    for size in sizes:
        rate = script_rate(script, unit, size)
        done, taken = seconds(job, given(size))
        found.append(done / taken / rate)
    print(name, *(f"{ratio:.3g}" for ratio in found), file=sys.stderr)
    return found


if __name__ == "__main__":
    names = [name for name in ROWS if name.startswith(tuple(sys.argv[1:]) or "")]
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        measured = sorted(
            zip(pool.map(ratios, names, chunksize=1), names, strict=True), key=lambda row: row[0][1]
        )
    print("| Row | Small job | Against the script | Large job | Against the script |\n|---|--:|--:|--:|--:|")
    for (first, second), name in measured:
        small, large = ROWS[name][2]
        print(f"| `{name}` | {small:,} | {first:.3g} | {large:,} | {second:.3g} |")
