"""Reading the parts of a merge, and joining the answers of shards or of separate searches."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from bataille.cases.case import case_of
from bataille.cases.lines import BadLine, line_named
from bataille.commands.census.answer import Census
from bataille.commands.census.run import merged_census
from bataille.commands.endless.answer import EndlessDeals
from bataille.commands.endless.run import merged_endless
from bataille.commands.search.all_deals import TreeState, merged_search, order_tree
from bataille.commands.search.answer import Search
from bataille.commands.search.finds import CycleFind, Finds, key_of, long_game
from bataille.commands.search.rounds import SearchState, summed_up
from bataille.errors import BatailleError
from bataille.formats.options import read_rules
from bataille.formats.results import Result, read_result
from bataille.playing.census import CensusPlan, CensusState
from bataille.referee.ruling import Ruling
from bataille.runs.answer_files import read_answers
from bataille.runs.run_file import is_run_file, stored_run
from bataille.runs.shards import WHOLE_RUN, Part, Shard, first_difference, read_shard, whole_run
from bataille.words.language import message
from bataille.words.notices import logger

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
_SUMS = "deals", "rounds", "unreplayed", "endless", "undecided", "seconds"


def answers_in(part: object, place: int, encoding: str | None) -> list[tuple[str, Any]]:
    """(name, JSON) for each answer in a file or object given to `merge`. Error messages use the name."""
    if not isinstance(part, str | os.PathLike):
        return [(f"parts[{place}]", part.to_json() if hasattr(part, "to_json") else part)]
    name, values = os.fspath(part), []
    if is_run_file(Path(part)):
        return [(name, _answer_in_run_file(Path(part)))]
    for item in read_answers(Path(part), encoding):
        if isinstance(item, BadLine):
            cause = message("command.about", about=line_named(item.line), cause=item.message)
            raise BatailleError(message("shards.not_json", name=name, cause=cause))
        values.append(item[1])
    if not values:
        raise BatailleError(message("shards.empty", name=name))
    return [(f"{name} ({at})" if values[1:] else name, value) for at, value in enumerate(values, 1)]


def _answer_in_run_file(path: Path) -> dict[str, Any]:
    """Rebuild from a run file as much of the run's answer as `merged` needs. Run files store no time."""
    settings, progress, finds = stored_run(path)
    command, shard = settings.get("command"), read_shard(settings.pop("shard", None))
    if shard:
        finished = _is_finished(shard, settings, progress, finds)
        return {"shard": vars(Part.holding(shard, finished, settings, progress, finds))}
    if command != "search":
        raise BatailleError(message("shards.whole_run", name=str(path), command=command))
    if settings.get("all"):
        return merged_search([Part.holding(WHOLE_RUN, True, settings, progress, finds)], 0).to_json()
    state = SearchState.from_json(progress, finds)
    return summed_up(state, read_rules(settings["rules"]), settings, 0).to_json()


def _is_finished(
    shard: Shard, settings: dict[str, Any], progress: dict[str, Any], finds: dict[str, Result]
) -> bool:
    plan = replace(CensusPlan.from_settings(settings), shard=shard)
    if plan.command == "search" and (tree := order_tree(plan.rules)):
        first, end = shard.span(tree.branches)
        return TreeState.from_json(progress, finds).done.total == end - first
    return CensusState.from_json(plan, progress, finds).finished


def merged(answers: Sequence[tuple[str, Any]]) -> Census | Search | EndlessDeals:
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
    typed = all(isinstance(answer.get(key), kind) for key, kind in _SEARCH_FIELDS.items())
    return "seed" in answer and typed and all(isinstance(seed, int) for seed in answer.get("seeds") or ())


def joint_search(searches: Sequence[tuple[str, dict[str, Any]]]) -> Search:
    """Pool the longest games and the cycles of several searches. The referee replays every one."""
    first_name, first = searches[0]
    aim = {"rules": first["rules"], "by": first["by"]}
    kept, sums = Finds(first["by"]), dict.fromkeys(_SUMS, 0)
    seeded: dict[int, list[tuple[str, dict[str, Any]]]] = defaultdict(list)
    for name, search in searches:
        if difference := first_difference({"rules": search["rules"], "by": search["by"]}, aim):
            raise BatailleError(message("search.foreign", name=name, first=first_name, difference=difference))
        for seed in _seeds(search):
            for other_name, other in seeded[seed]:
                if not _went_their_own_ways(search, other):
                    raise BatailleError(
                        message("search.same_seed", name=name, first=other_name, seed=str(seed))
                    )
            seeded[seed].append((name, search))
        for result, ruling in _confirmed(search["leaders"], name):
            kept = kept.plus_replayed(long_game(result, ruling.last or case_of(result).deal))
        cycles = enumerate(_confirmed(search["cycles"], name), start=len(kept.cycles))
        kept = kept.plus(
            (), (CycleFind(at, key_of(ruling, game.rules), game) for at, (game, ruling) in cycles)
        )
        # Leave out the totals of an `--all` search, which would count the others' deals twice.
        if not search.get("all_deals"):
            sums = {key: total + (search.get(key) or 0) for key, total in sums.items()}
    if lost := [name for name, search in searches if _lacks_seeds(search)]:
        logger.warning(message("search.seeds_lost", names=", ".join(lost)))
    leaders = tuple(game.result for game in kept.replayed)
    return Search(
        rules=read_rules(first["rules"]),
        by=kept.by,
        seeds=tuple(sorted(seeded)),
        seeds_lost=bool(lost),
        best=leaders[0] if leaders else None,
        leaders=leaders,
        cycles=tuple(cycle.result for cycle in kept.cycles),
        **sums,  # type: ignore[arg-type]
    )


def _seeds(search: dict[str, Any]) -> list[int]:
    return search.get("seeds") or [] if search["seed"] is None else [search["seed"]]


def _lacks_seeds(search: dict[str, Any]) -> bool:
    is_merged = search["seed"] is None and not search.get("all_deals")
    return is_merged and (search.get("seeds") is None or bool(search.get("seeds_lost")))


def _went_their_own_ways(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether two searches with one seed did different work: one used `--from`, and their best differ."""
    if one["seed"] is None or other["seed"] is None or (one["deals"] and other["deals"]):
        return False
    return bool(one["leaders"][:1] != other["leaders"][:1])


def _confirmed(stored: list[Any], name: str) -> Iterator[tuple[Result, Ruling]]:
    for result in map(read_result, stored):
        case = case_of(result)
        if case.result(ruling := case.ruling()) != result:
            raise BatailleError(message("search.false_game", name=name, deal=result.deal))
        yield result, ruling
