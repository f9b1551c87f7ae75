"""Do these stored results hold?"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bataille.cases.lines import BadLine
from bataille.errors import BatailleError
from bataille.explore.check.verification import Unchecked, Verification, verified, verify_file
from bataille.formats.catalogue import entry_named
from bataille.formats.results import Result
from bataille.runs.answer_files import refuse_unused_encoding
from bataille.words.language import message

Claims = str | os.PathLike[str] | Result
Finding = Verification | Unchecked | BadLine


def verify(
    results: Claims | Iterable[Claims], *, encoding: str | None = None
) -> tuple[Verification | BadLine, ...]:
    """Replay stored results with the plain referee: a file, a run file, an `@name`, a result or several.

    Of a census or a search, only the games are replayed. Its totals and its other claims are not checked.
    """
    return tuple(item for item in verifications(results, encoding) if not isinstance(item, Unchecked))


def verifications(results: Claims | Iterable[Claims], encoding: str | None = None) -> Iterator[Finding]:
    """Where there are several files, each claim and each bad line names its own."""
    listed = list(results) if isinstance(results, Iterable) and not isinstance(results, str) else [results]
    files = (each for each in listed if isinstance(each, str | os.PathLike) and not str(each).startswith("@"))
    refuse_unused_encoding(encoding, map(Path, files))
    for place, claims in enumerate(listed, start=1):
        if isinstance(claims, Result):
            yield verified(message("check.result", place=str(place)), claims.to_json(), claims.rules)
        elif isinstance(claims, str) and claims.startswith("@"):
            yield verified(claims, entry_named(claims).result.to_json())
        elif isinstance(claims, str | os.PathLike):
            found = verify_file(Path(claims), encoding)
            yield from found if len(listed) == 1 else (_within(os.fspath(claims), item) for item in found)
        else:
            raise BatailleError(message("check.not_results", given=type(claims).__name__))


def _within(file: str, item: Finding) -> Finding:
    if isinstance(item, BadLine):
        return replace(item, file=file)
    return replace(item, name=message("check.within", whole=file, part=item.name))
