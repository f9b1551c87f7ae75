"""`bataille verify`."""

import sys
from typing import Annotated

from typer import Argument, Exit

from bataille.api.verify import verifications
from bataille.cases.lines import BadLine
from bataille.cli import options as shared
from bataille.cli.output import BAD_INPUT, FALSE_CLAIM, print_json, tell_error
from bataille.explore.check.verification import Unchecked
from bataille.reports.text.verification import unchecked_lines, verification_line, verification_total
from bataille.words.language import language


def verify(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...", help="JSON that holds results, a run file, or @name. - is standard input."
        ),
    ],
    json: shared.Json = False,
    lang: shared.Lang = "en",
    encoding: shared.Encoding = None,
) -> None:
    """Replay stored results with the plain referee, and fail on any false claim."""
    replayed = false = unread = 0
    words = language(lang)
    for item in verifications(shared.expand_wildcards(files), encoding):
        if isinstance(item, BadLine):
            unread += 1
            tell_error(str(item))
        elif isinstance(item, Unchecked):
            print(*unchecked_lines(item, words), sep="\n", file=sys.stderr if json else sys.stdout)
        else:
            replayed, false = replayed + 1, false + (not item.holds)
            if json:
                print_json(item.to_json())
            else:
                print(verification_line(item, words))
    if not json:
        print(verification_total(replayed, false, unread, words))
    raise Exit(FALSE_CLAIM if false else BAD_INPUT if unread else 0)
