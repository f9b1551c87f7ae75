import re
import sys

from bataille.api.report import Report, report
from bataille.cases.options import FileOptions
from bataille.cases.request import Request
from bataille.cli.declaring import Argument, Asked, Help, command
from bataille.cli.terminal import BAD_INPUT, print_json, progress_bar, tell_error
from bataille.errors import BatailleError
from bataille.reports.text.result import short_answer
from bataille.saving import showing_anyway
from bataille.words.language import language


@command(
    report,
    deals=Argument(
        "DEAL", "Deals, each in its own quotes, or @names. Default: the whole catalogue.", many=True
    ),
    out=Help("DIR", "The folder to write into. It is made if need be."),
    file=Help("FILE", "A file of deals, a run file, or the JSON of a run. - is standard input."),
    format=Help("markdown|html", "Markdown with pictures (the default), or one self-contained HTML file."),
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Write pages about deals, with pictures and, for an endless deal, the reason why it never ends."""
    if _are_hands(asked["deals"] or [], asked):
        asked["deals"] = [asked["deals"]]

    def show_verdicts(written: Report) -> None:
        if json:
            print_json(written.to_json())
        else:
            print(*(short_answer(result, lang) for result in written.results), sep="\n")

    with showing_anyway(show_verdicts), progress_bar() as bar:
        written = report(**asked, progress=bar)
    if json:
        print_json(written.to_json())
    else:
        print(language(lang).say("page.written", pages=len(written.results), index=written.files[0]))
    for error in written.errors:
        tell_error(str(error))
    if written.errors:
        sys.exit(BAD_INPUT)


def _are_hands(words: list[str], asked: Asked) -> bool:
    """As in every command, arguments that are not whole deals are the hands of one."""
    options = {name: value for name, value in asked.items() if name in FileOptions.__annotations__}
    options.update(encoding=None, column=None if asked["file"] else asked["column"])
    request = Request(asked["rules"], options)
    if any(re.search("[/|@]", word) and word not in "/|" for word in words):
        return False
    try:
        for word in words:
            request.case(word)
    except BatailleError:
        return True
    return False
