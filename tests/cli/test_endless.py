import json
import shlex


def test_a_find_comes_with_the_command_that_checks_it(run):
    deal, verdict, effort, command, hands, rules, *_ = run(
        "endless", "--rules", "natural", "--deck", 32, "--seed", 1
    ).stdout.splitlines()
    assert verdict.startswith("  endless: a cycle of")
    assert effort.endswith("with --seed 1.")
    assert hands == "The hands have 16 and 16 cards."
    assert rules.startswith("Rules: ") and "(preset natural)" in rules
    checked = json.loads(run(*shlex.split(command.removeprefix("To check it: bataille")), "--json").stdout)
    assert (checked["deal"], checked["verdict"]) == (deal, "endless")


def test_json_holds_results_that_check_gives_again(run):
    answer = json.loads(run("endless", "--count", 2, "--json").stdout)
    assert answer.keys() == {
        *(
            "format",
            "rules",
            "found",
            "nearest",
            "deals",
            "patterns_tried",
            "cycles_built",
            "seed",
            "seconds",
        ),
        *("all_deals", "exhausted", "shard", "laps"),
    }
    stored = "\n".join(map(json.dumps, answer["found"]))
    replayed = run("check", "--file", "-", "--json", input=stored).stdout.splitlines()
    assert len(replayed) == 2
    assert list(map(json.loads, replayed)) == answer["found"]


def test_its_json_is_verified_whole(run):
    done = run("verify", "-", input=run("endless", "--count", 2, "--json").stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("2 replayed, 0 false.\n")


def test_running_out_of_time_says_how_far_it_looked(run):
    done = run("endless", "--rules", "sorted", "--deck", "3x4", "--time", 0.2)
    assert done.returncode == 0
    assert "does not mean that there is none" in done.stdout
    assert "random deals" in done.stdout


def test_random_rules_are_refused(run):
    done = run("endless", "--pickup", "random")
    assert (done.returncode, done.stdout) == (2, "")
    assert "proves nothing" in done.stderr
    assert "Traceback" not in done.stderr
