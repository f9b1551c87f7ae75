"""The search for the longest games."""

from itertools import takewhile
from math import inf

from bataille.explore.replay import replayed
from bataille.explore.sampler import Sampler
from bataille.explore.search.answer import Search
from bataille.explore.search.plan import Budget, Plan
from bataille.explore.search.rounds import Rounds, Searched
from bataille.formats.written_rules import write_rules
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.notation.spelling import write_deal
from bataille.runs.launch import Launch, launch
from bataille.runs.options import RunOptions

HURRIED_SECONDS = 0.7
"""After Ctrl-C, the runners-up that the referee cannot replay in this time are left out."""


def run_search(plan: Plan, budget: Budget, seed: int | None, run_options: RunOptions) -> Search:
    rules, start = plan.rules, plan.start
    settings = {"command": "search", "rules": write_rules(rules), "max_turns": plan.limits.max_turns}
    settings |= {"by": plan.by, "from": start and write_deal(start.deal, rules), "seed": seed}
    run: Launch[Searched]
    with launch(run_options, settings) as run:
        rounds = Rounds(plan, Sampler(rules, plan.limits, run.settings["seed"]))
        run.resume(rounds.first(), Searched.from_json)
        if budget.deals:
            run.standing.done.check_within(budget.deals)

        def spent() -> float:
            standing = run.standing
            # A budget of deals is not spent while the last round's climbs are under way.
            unfinished = bool(standing.climbs) and standing.deals > standing.round_start
            return budget.spent(standing.round, standing.deals - unfinished, run.seconds)

        with run.saving(lambda: _summed_up(plan, run, HURRIED_SECONDS)):
            run.begin(rounds.warm_up)
            while spent() < 1 and not (start and run.standing.exhausted):
                end = run.standing.round_start + rounds.deals_in(run.standing.round)
                run.work(rounds.jobs(run, min(end, budget.deals or end)), spent, budget.seconds)
                if run.standing.climbs or run.standing.deals < end:
                    break
                run.standing = rounds.after(run.standing)
        return _summed_up(plan, run)


def _summed_up(plan: Plan, run: Launch[Searched], replay_seconds: float = inf) -> Search:
    standing, seconds = run.standing, run.seconds
    best = standing.best
    in_time = takewhile(
        lambda game: game.result is best or run.seconds < seconds + replay_seconds, standing.kept.leaders
    )
    return Search(
        rules=plan.rules,
        by=plan.by,
        seed=run.settings["seed"],
        deals=standing.deals,
        rounds=standing.round,
        exhausted=bool(plan.start) and standing.exhausted,
        best=best,
        leaders=tuple(replayed(game.result) for game in in_time),
        endless=standing.totals.outcomes[ENDLESS],
        undecided=standing.totals.outcomes[UNDECIDED],
        cycles=tuple(cycle.result for cycle in standing.kept.cycles),
        seconds=round(seconds, 3),
    )
