"""The search for the longest games."""

from math import inf

from bataille.explore.sampler import Sampler
from bataille.explore.search.answer import Search
from bataille.explore.search.plan import Budget, Plan
from bataille.explore.search.rounds import Rounds, Searched
from bataille.explore.slow_path import say_if_slow
from bataille.explore.steps import deals_per_step
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.runs.launch import HURRIED_SECONDS, Launch, launch
from bataille.runs.options import RunOptions

REPLAY_PACE = 120_000
"""Cards a second that the referee lays in a game that ends."""
GRACE_SECONDS = 1
"""How long past `--time` the referee may go on replaying the leaders."""


def run_search(plan: Plan, budget: Budget, seed: int | None, run_options: RunOptions) -> Search:
    say_if_slow(plan.rules)
    run: Launch[Searched]
    with launch(run_options, plan.settings | {"seed": seed}) as run:
        only_time = None if budget.deals or budget.rounds else budget.seconds
        sampler = Sampler(
            plan.rules, plan.limits, run.settings["seed"], batch_size=deals_per_step(plan.rules)
        )
        rounds = Rounds(plan, sampler, only_time)
        run.resume(rounds.first(), Searched.from_json)
        if budget.deals:
            run.standing.done.check_within(budget.deals)

        def hurried() -> Search:
            run.replay(HURRIED_SECONDS)
            return _summed_up(plan, run)

        with run.saving(hurried):
            run.begin(rounds.warm_up, Searched.next_replay)
            _play_rounds(rounds, budget, run)
            run.replay((budget.seconds or inf) + GRACE_SECONDS - run.seconds)
            # However short the time, the answer holds a game if one was found.
            while not run.standing.best and run.standing.next_replay():
                run.replay(HURRIED_SECONDS)
        return _summed_up(plan, run)


def _play_rounds(rounds: Rounds, budget: Budget, run: Launch[Searched]) -> None:
    def spent() -> float:
        standing = run.standing
        # A budget of deals is not spent while the last round's climbs are under way.
        unfinished = bool(standing.climbs) and standing.deals > standing.round_start
        return budget.spent(standing.round, standing.deals - unfinished, run.seconds)

    def must_replay_now() -> bool:
        """With hundreds of cards, the referee needs seconds for the best game alone."""
        owed = sum(game.result.cards for game in run.standing.kept.unreplayed[:1]) / REPLAY_PACE
        return run.seconds + owed > (budget.seconds or inf) + GRACE_SECONDS / 2

    began = run.standing
    while spent() < 1 and not (rounds.plan.start and run.standing.walked_out):
        end = run.standing.round_start + rounds.deals_in(run.standing.round)
        run.work(rounds.jobs(run, min(end, budget.deals or end)), spent, budget.seconds, must_replay_now)
        if run.standing.climbs or run.standing.deals < end:
            break
        run.standing = rounds.after(run.standing)
    stuck = (run.standing.round, run.standing.climbs) == (began.round, began.climbs)
    if stuck and run.seconds >= (budget.seconds or inf):
        run.standing = run.standing.narrowed()


def _summed_up(plan: Plan, run: Launch[Searched]) -> Search:
    standing = run.standing
    return Search(
        rules=plan.rules,
        by=plan.by,
        seed=run.settings["seed"],
        deals=standing.deals,
        rounds=standing.round,
        exhausted=bool(plan.start) and standing.walked_out and not standing.kept.unreplayed,
        best=standing.best,
        leaders=tuple(game.result for game in standing.kept.replayed),
        unreplayed=len(standing.kept.unreplayed),
        endless=standing.totals.outcomes[ENDLESS],
        undecided=standing.totals.outcomes[UNDECIDED],
        cycles=tuple(cycle.result for cycle in standing.kept.cycles),
        seconds=round(run.seconds, 3),
    )
