"""The search for the longest games plays round after round, until its budget is spent."""

from math import inf
from typing import Any

from bataille.explore.sampler import Sampler, deals_per_step
from bataille.explore.search.answer import Search
from bataille.explore.search.plan import Budget, Plan
from bataille.explore.search.rounds import Rounds, Searched
from bataille.explore.slow_path import say_if_slow
from bataille.games.rules import Rules
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.runs.long_run import HURRIED_SECONDS, LongRun, long_run
from bataille.runs.options import RunOptions

REPLAY_PACE = 120_000
"""The referee replays about this many cards a second, which tells how much time to leave for it."""
GRACE_SECONDS = 1
"""The referee may go on replaying the longest games for this long after `--time` has run out."""


def run_search(plan: Plan, budget: Budget, seed: int | None, run_options: RunOptions) -> Search:
    say_if_slow(plan.rules)
    run: LongRun[Searched]
    with long_run(run_options, plan.settings | {"seed": seed}) as run:
        only_time = None if budget.deals or budget.rounds else budget.seconds
        sampler = Sampler(
            plan.rules, plan.limits, run.settings["seed"], batch_size=deals_per_step(plan.rules)
        )
        rounds = Rounds(plan, sampler, only_time)
        run.resume(Searched.from_json(*run.stored) if run.stored else rounds.first())
        if budget.deals:
            run.state.done.check_within(budget.deals)
        with run.stoppable():
            run.begin(rounds.warm_up)
            _play_rounds(rounds, budget, run)
            run.replay((budget.seconds or inf) + GRACE_SECONDS - run.seconds)
            # However short the time, the answer holds a game if one was found.
            while not run.state.best and run.state.kept.unreplayed:
                run.replay(HURRIED_SECONDS)
        return run.conclude(summed_up(run.state, plan.rules, run.settings, run.seconds))


def _play_rounds(rounds: Rounds, budget: Budget, run: LongRun[Searched]) -> None:
    began, seconds = run.state, budget.seconds or inf
    while _spent(budget, run) < 1 and not (rounds.plan.start and run.state.walked_out):
        end = run.state.round_start + rounds.deals_in(run.state.round)
        for finished in run.pool.poll(rounds.jobs(run.state, run.pool, min(end, budget.deals or end))):
            run.merge(finished)
            if run.seconds >= seconds:
                break
            run.report(done=_spent(budget, run))
            # With hundreds of cards the referee needs seconds for one game, so time is left for the best.
            if run.seconds + run.state.waiting_cards / REPLAY_PACE > seconds + GRACE_SECONDS / 2:
                break
        if run.state.extensions or run.state.deals < end:
            break
        run.state = rounds.after(run.state)
    if (run.state.round, run.state.extensions) == (began.round, began.extensions) and run.seconds >= seconds:
        run.state = run.state.narrowed()


def _spent(budget: Budget, run: LongRun[Searched]) -> float:
    state, deals = run.state, run.state.deals
    # A budget of deals counts as spent only once the last round's extensions have finished too.
    if state.extensions and deals > state.round_start:
        deals -= 1
    return budget.spent(state.round, deals, run.seconds)


def summed_up(state: Searched, rules: Rules, settings: dict[str, Any], seconds: float) -> Search:
    return Search(
        rules=rules,
        by=settings["by"],
        seed=settings["seed"],
        deals=state.deals,
        rounds=state.round,
        exhausted=bool(settings["from"]) and state.walked_out and not state.kept.unreplayed,
        best=state.best,
        leaders=tuple(game.result for game in state.kept.replayed),
        unreplayed=len(state.kept.unreplayed),
        endless=state.totals.outcomes[ENDLESS],
        undecided=state.totals.outcomes[UNDECIDED],
        cycles=tuple(cycle.result for cycle in state.kept.cycles),
        seconds=round(seconds, 3),
    )
