"""`merge` joins several separate searches into one list of the longest games."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from bataille.cases.case import case_of
from bataille.errors import BatailleError
from bataille.explore.search.answer import Search
from bataille.explore.search.finds import CycleFind, Finds, key_of, long_game
from bataille.formats.results import Result, read_result
from bataille.formats.written_rules import read_rules
from bataille.referee.ruling import Ruling
from bataille.runs.settings import first_difference
from bataille.words.language import message

_SUMS = "deals", "rounds", "unreplayed", "endless", "undecided", "seconds"


def joint_search(searches: Sequence[tuple[str, dict[str, Any]]]) -> Search:
    """Join searches from their JSON, and replay every game. Each comes with a name for error messages."""
    first_name, first = searches[0]
    kept, sums = Finds(first["by"]), dict.fromkeys(_SUMS, 0)
    seeded: dict[int, list[tuple[str, dict[str, Any]]]] = defaultdict(list)
    for name, search in searches:
        if difference := first_difference(
            *({key: each[key] for key in ("rules", "by")} for each in (search, first))
        ):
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
        # A whole deck holds every deal that the others sampled, so it brings only its games.
        if not search.get("all_deals"):
            sums = {key: total + (search.get(key) or 0) for key, total in sums.items()}
    if lost := [name for name, search in searches if _lacks_seeds(search)]:
        logging.getLogger("bataille").warning(message("search.seeds_lost", names=", ".join(lost)))
    leaders = tuple(game.result for game in kept.replayed)
    return Search(
        rules=read_rules(first["rules"]),
        by=kept.by,
        seed=None,
        seeds=tuple(sorted(seeded)),
        seeds_lost=bool(lost),
        exhausted=False,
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
    """A search with `--from` samples nothing, so it may share its seed with one that found another game."""
    if one["seed"] is None or other["seed"] is None or (one["deals"] and other["deals"]):
        return False
    return bool(one["leaders"][:1] != other["leaders"][:1])


def _confirmed(stored: list[Any], name: str) -> Iterator[tuple[Result, Ruling]]:
    for result in map(read_result, stored):
        case = case_of(result)
        if case.result(ruling := case.ruling()) != result:
            raise BatailleError(message("search.false_game", name=name, deal=result.deal))
        yield result, ruling
