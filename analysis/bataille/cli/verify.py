import sys

from bataille.api.verify import verifications, verify
from bataille.cases.lines import BadLine
from bataille.cli.declaring import ENCODING_OF_FILES, Argument, Asked, command
from bataille.cli.terminal import BAD_INPUT, FALSE_CLAIM, expand_wildcards, print_json, tell_error
from bataille.explore.check.verification import Unchecked
from bataille.reports.text.verification import unchecked_lines, verification_line, verification_total
from bataille.words.language import language


@command(
    verify,
    results=Argument(
        "FILE...", "JSON that holds results, a run file, or @name. - is standard input.", many=True
    ),
    encoding=ENCODING_OF_FILES,
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Replay stored results with the plain referee, and fail on any false claim."""
    replayed = false = unread = 0
    words = language(lang)
    for item in verifications(expand_wildcards(asked.pop("results")), **asked):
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
    sys.exit(FALSE_CLAIM if false else BAD_INPUT if unread else 0)
