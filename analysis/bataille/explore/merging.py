"""Joining the answers of shards, or of separate searches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.census.count import Count, CountPlan
from bataille.explore.census.run import merged_census
from bataille.explore.endless.all_deals import merged_endless
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.all_deals import Walked, merged_search, order_tree
from bataille.explore.search.answer import Search
from bataille.explore.search.joint import joint_search
from bataille.explore.search.rounds import Searched
from bataille.explore.search.run import summed_up
from bataille.formats.results import Result
from bataille.formats.written_rules import read_rules
from bataille.runs.run_file import stored_run
from bataille.runs.shards import WHOLE_RUN, Part, Shard, read_shard, whole_run
from bataille.words.language import message

_BY_COMMAND: dict[str, Callable[[list[Part], float], Census | Search | EndlessDeals]] = {
    "census": merged_census,
    "search": merged_search,
    "endless": merged_endless,
}
_SEARCH_FIELDS: dict[str, Any] = {
    "rules": dict,
    "by": str,
    "seed": int | None,
    "leaders": list,
    "cycles": list,
    "seconds": int | float,
    **dict.fromkeys(("deals", "rounds", "endless", "undecided"), int),
    "unreplayed": int | None,
    "seeds": list | None,
}


def merged(answers: Sequence[tuple[str, Any]]) -> Census | Search | EndlessDeals:
    """Join answers given as JSON. Each comes after the name that an error calls it by."""
    for name, answer in answers:
        if not isinstance(answer, dict) or not (answer.get("shard") or _is_search(answer)):
            raise BatailleError(message("shards.no_shard", name=name))
    shards = [name for name, answer in answers if answer.get("shard")]
    if not shards:
        return joint_search(answers)
    if others := [name for name, answer in answers if not answer.get("shard")]:
        raise BatailleError(message("shards.not_a_shard", name=others[0], first=shards[0]))
    parts = whole_run([(name, Part.from_json(answer["shard"], name)) for name, answer in answers])
    times = (answer.get("seconds") for _, answer in answers)
    seconds = sum(time for time in times if isinstance(time, int | float))
    return _BY_COMMAND[parts[0].settings["command"]](parts, seconds)


def _is_search(answer: dict[str, Any]) -> bool:
    has_fields = all(isinstance(answer.get(key), kind) for key, kind in _SEARCH_FIELDS.items())
    return (
        "seed" in answer and has_fields and all(isinstance(seed, int) for seed in answer.get("seeds") or ())
    )


def answer_in_run_file(path: Path) -> dict[str, Any]:
    """As much of its run's JSON as `merged` needs. The file keeps no time."""
    settings, progress, finds = stored_run(path)
    command, shard = settings.get("command"), read_shard(settings.pop("shard", None))
    if shard:
        finished = _is_finished(shard, settings, progress, finds)
        return {"shard": vars(Part.holding(shard, finished, settings, progress, finds))}
    if command != "search":
        raise BatailleError(message("shards.whole_run", name=str(path), command=command))
    if settings.get("all"):
        return merged_search([Part.holding(WHOLE_RUN, True, settings, progress, finds)], 0).to_json()
    return summed_up(
        Searched.from_json(progress, finds), read_rules(settings["rules"]), settings, 0
    ).to_json()


def _is_finished(
    shard: Shard, settings: dict[str, Any], progress: dict[str, Any], finds: dict[str, Result]
) -> bool:
    plan = replace(CountPlan.from_settings(settings), shard=shard)
    if plan.command == "search" and (tree := order_tree(plan.rules)):
        first, end = shard.span(tree.branches)
        return Walked.from_json(progress, finds).done.total == end - first
    return Count.from_json(plan, progress, finds).finished
