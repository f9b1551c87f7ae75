"""Joining the answers of shards, or of separate searches."""

from collections.abc import Callable, Sequence
from typing import Any

from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.census.run import merged_census
from bataille.explore.endless.all_deals import merged_endless
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.all_deals import merged_search
from bataille.explore.search.answer import Search
from bataille.explore.search.joint import joint_search
from bataille.runs.shards import Part, whole_run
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
    return "seed" in answer and all(isinstance(answer.get(key), kind) for key, kind in _SEARCH_FIELDS.items())
