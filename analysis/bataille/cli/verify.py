"""`bataille verify`."""

from typing import Annotated

from typer import Argument, Exit

from bataille.api.verify import verifications
from bataille.cli import options as shared
from bataille.cli.output import BAD_INPUT, FALSE_CLAIM, print_json, tell_error
from bataille.deals.lines import BadLine
from bataille.reports.text.listings import verification_line, verification_total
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
) -> None:
    """Replay stored results with the plain referee, and fail on any false claim."""
    replayed = false = unread = 0
    for item in verifications(files):
        if isinstance(item, BadLine):
            unread += 1
            tell_error(str(item))
            continue
        replayed, false = replayed + 1, false + (not item.holds)
        if json:
            print_json(item.to_json())
        else:
            print(verification_line(item, language(lang)))
    if not json:
        print(verification_total(replayed, false, unread, language(lang)))
    raise Exit(FALSE_CLAIM if false else BAD_INPUT if unread else 0)
