"""Do these stored results hold?"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from bataille.deals.lines import BadLine
from bataille.explore.check.verification import Verification, verified, verify_file
from bataille.formats.catalogue import entry_named
from bataille.formats.results import Result
from bataille.words.language import message


def verify(results: str | os.PathLike[str] | Result | Iterable[Result]) -> tuple[Verification | BadLine, ...]:
    """Replay stored results with the plain referee: a JSON Lines file, a run file, an `@name`, or results."""
    return tuple(verifications(results))


def verifications(
    results: str | os.PathLike[str] | Result | Iterable[Result],
) -> Iterator[Verification | BadLine]:
    if isinstance(results, str) and results.startswith("@"):
        return iter([verified(results, entry_named(results).result.to_json())])
    if isinstance(results, str | os.PathLike):
        return verify_file(Path(results))
    listed = [results] if isinstance(results, Result) else results
    return (
        verified(message("check.result", place=str(place)), result.to_json())
        for place, result in enumerate(listed, start=1)
    )
