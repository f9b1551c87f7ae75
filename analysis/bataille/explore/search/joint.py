"""`merge` joins several separate searches into one list of the longest games."""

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
    sampled: dict[int, str] = {}
    for name, search in searches:
        if difference := first_difference(
            *({key: each[key] for key in ("rules", "by")} for each in (search, first))
        ):
            raise BatailleError(message("search.foreign", name=name, first=first_name, difference=difference))
        if search["deals"] and search["seed"] in sampled:
            raise BatailleError(message("search.same_seed", name=name, first=sampled[search["seed"]]))
        if search["deals"] and search["seed"] is not None:
            sampled[search["seed"]] = name
        for result, ruling in _confirmed(search["leaders"], name):
            kept = kept.plus_replayed(long_game(result, ruling.last or case_of(result).deal))
        cycles = enumerate(_confirmed(search["cycles"], name), start=len(kept.cycles))
        kept = kept.plus(
            (), (CycleFind(at, key_of(ruling, game.rules), game) for at, (game, ruling) in cycles)
        )
        sums = {key: total + (search.get(key) or 0) for key, total in sums.items()}
    leaders = tuple(game.result for game in kept.replayed)
    return Search(
        rules=read_rules(first["rules"]),
        by=kept.by,
        seed=None,
        exhausted=False,
        best=leaders[0] if leaders else None,
        leaders=leaders,
        cycles=tuple(cycle.result for cycle in kept.cycles),
        **sums,  # type: ignore[arg-type]
    )


def _confirmed(stored: list[Any], name: str) -> Iterator[tuple[Result, Ruling]]:
    for result in map(read_result, stored):
        case = case_of(result)
        if case.result(ruling := case.ruling()) != result:
            raise BatailleError(message("search.false_game", name=name, deal=result.deal))
        yield result, ruling
