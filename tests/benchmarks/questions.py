"""How quickly and how well `diagnose`, `deals` and `odds --holds` answer.

python tests/benchmarks/questions.py [diagnose] [hidden] [deals] [holds]

Times are seconds of the processor, for the whole command. The status is 1 if a target is missed.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile

import bataille

CLAIMS, HIDDEN_RULE_SETS, HORIZON = 20, 50, 20_000
PICKUPS = "table by-player winner-first loser-first natural winner-pile loser-pile sorted"


def timed(*words, text="", cache=None):
    """A command's lines of JSON, and its time."""
    env = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    command = [sys.executable, "-m", "bataille", *words, "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, env=env, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return list(map(json.loads, done.stdout.splitlines())), sum(after[:2]) - sum(before[:2])


def reported(label, figure, met):
    print(f"{'ok    ' if met else 'MISSED'} {figure:>18}  {label}", flush=True)
    return met


def claim(deal, options, top="first", counting="turns"):
    """What a program with those rules says of a deal, from `check` and the turn records alone."""
    result = bataille.check(deal, top=top, max_turns=HORIZON, period=False, **options)
    if result.verdict != "ends":
        return {"deal": deal, "verdict": "endless"}
    turns = result.turns
    if counting == "rounds":
        turns += sum(turn.wars for turn in bataille.play(result).turns())
    return {"deal": deal, "winner": result.winner or 0, "turns": turns}


def deals_from(seed):
    while True:
        yield bataille.check(seed=(seed := seed + 1), max_turns=1).deal


def claims(seed, *conventions, wanted=lambda row: True):
    rows = filter(wanted, (claim(deal, *conventions) for deal in deals_from(seed)))
    return [next(rows) for _ in range(CLAIMS)]


def diagnose():
    def is_endless(row):
        return "verdict" in row

    def invented(said):
        return [{"deal": deal} | said(n) for n, deal in zip(range(CLAIMS), deals_from(0), strict=False)]

    far = {"down": 1, "pickup": "loser-pile", "short": "match", "order": "low"}
    something_fits = {
        "the default rules": claims(0, {}),
        "six changes": claims(0, far, "last", "rounds"),
        "endless claims, --down 1": claims(0, {"down": 1}, wanted=is_endless),
        "endless claims, --ties back": claims(0, {"ties": "back", "pickup": "sorted"}, wanted=is_endless),
    }
    nothing_fits = {
        "one claim is wrong": [*claims(0, far)[1:], *invented(lambda n: {"turns": 4999})[:1]],
        "every claim is wrong": invented(lambda n: {"winner": 1 + n % 2, "turns": 150 + 31 * n}),
        "long claims": invented(lambda n: {"turns": 19_000 + n}),
        "long and endless claims": invented(lambda n: {"verdict": "endless"} if n else {"turns": 19_999}),
        "winners alone": invented(lambda n: {"winner": n % 3}),
    }
    for fits, files in (True, something_fits), (False, nothing_fits):
        for label, rows in files.items():
            text = "\n".join(map(json.dumps, rows))
            with tempfile.TemporaryDirectory() as cache:
                ([answer], cold), (_, warm) = (timed("diagnose", "-", text=text, cache=cache) for _ in "12")
            met = bool(answer["fits"]) == fits and warm < (10 if fits else 20) and cold < (10 if fits else 60)
            kind = "something fits" if fits else "nothing fits"
            yield reported(f"diagnose, {kind}: {label}", f"{warm:.1f} s, cold {cold:.1f} s", met)


def hidden():
    chance, reproduced = random.Random(1), 0
    for _ in range(HIDDEN_RULE_SETS):
        options = {
            "pickup": chance.choice(PICKUPS.split()),
            "order": chance.choice(["high", "low", "ace-low"]),
            "ties": chance.choice(["war"] * 4 + ["discard", "back"]),
        }
        if options["ties"] == "war":
            options["down"] = chance.randrange(6)
            options["short"] = chance.choice(["last-card", "lose", "draw", "match"])
        conventions = options, chance.choice(["first", "last"]), chance.choice(["turns", "rounds"])
        rows = claims(chance.randrange(10**9), *conventions)
        for fit in bataille.diagnose(map(json.dumps, rows)).fits[:1]:
            found = {name: int(text) if text.isdecimal() else text for name, text in fit.options.items()}
            reproduced += all(claim(row["deal"], found, fit.top, fit.counting) == row for row in rows)
    label = "hidden rule sets whose first fit reproduces every claim"
    yield reported(label, f"{reproduced} of {HIDDEN_RULE_SETS}", reproduced == HIDDEN_RULE_SETS)


def deals():
    for condition, holds in (
        ("turns=..60", lambda turns: len(turns) <= 60),
        ("deepest=2..", lambda turns: any(turn.wars >= 2 for turn in turns)),
    ):
        found, seconds = timed("deals", "--where", condition, "--count", "5", "--seed", "1")
        right = sum(holds(list(bataille.play(each["deal"]).turns())) for each in found)
        yield reported(
            f"deals --where {condition} --count 5", f"{seconds:.1f} s", right == 5 and seconds < 10
        )


def holds():
    [plain], _ = timed("odds", "--seed", "1")
    [held], _ = timed("odds", "--holds", "A A A / .", "--seed", "2")
    rows = {row["cards"]: row["wins"] for row in plain["sampled"]["holdings"]}
    for seat, aces in enumerate((3, 1)):
        ours, theirs = held["sampled"]["wins"][seat], rows[aces][seat]
        overlap = ours["low"] <= theirs["high"] and theirs["low"] <= ours["high"]
        label = f"odds --holds 'A A A / .' against plain odds: seat {seat + 1} wins with {aces} of the aces"
        yield reported(label, f"{ours['value']:.2%}, {theirs['value']:.2%}", overlap)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (diagnose, hidden, deals, holds)}
    met = [each for name in sys.argv[1:] or parts for each in parts[name]()]
    sys.exit(not all(met))
