"""`bataille report`."""

import re
from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Exit, Option

from bataille.api import report as api
from bataille.cases.options import FileOptions
from bataille.cases.request import Request
from bataille.cli import options as shared
from bataille.cli.output import BAD_INPUT, print_json, progress_bar, tell_error
from bataille.cli.reading import Names, reads_deals
from bataille.errors import BatailleError
from bataille.reports.text.result import short_answer
from bataille.saving import showing_anyway
from bataille.words.language import language


@reads_deals
def report(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write into. It is made if need be.")],
    deals: Annotated[
        list[str] | None,
        Argument(
            metavar="DEAL",
            help="Deals, each in its own quotes, or @names. Default: the whole catalogue.",
        ),
    ] = None,
    file: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="A file of deals, a run file, or the JSON of a run. - is standard input."
        ),
    ] = None,
    format: Annotated[
        str,
        Option(
            metavar="markdown|html",
            help="Markdown with pictures (the default), or one self-contained HTML file.",
        ),
    ] = "markdown",
    names: Names = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    seed: shared.Seed = None,
    turns: shared.Turns = None,
    minutes: shared.Minutes = None,
    pace: shared.Pace = None,
    max_turns: shared.MaxTurns = None,
    rules: shared.Preset = None,
    **options: Unpack[FileOptions],
) -> None:
    """Write pages about deals, with pictures and, for an endless deal, the reason why it never ends."""
    # As in every command, arguments that are not whole deals are the hands of one.
    column = None if file else options.get("column")
    words, request = deals or [], Request(rules, {**options, "encoding": None, "column": column})
    has_separator = any(re.search("[/|@]", word) and word not in "/|" for word in words)
    whole_deals = has_separator or all(_is_a_deal(word, request) for word in words)

    def show_verdicts(written: api.Report) -> None:
        if json:
            print_json(written.to_json())
        else:
            print(*(short_answer(result, lang) for result in written.results), sep="\n")

    with showing_anyway(show_verdicts), progress_bar() as show:
        written = api.report(
            (deals if whole_deals else [deals]) if deals else None,
            rules,
            out=out,
            file=file,
            format=format,
            lang=lang,
            names=names,
            seed=seed,
            turns=turns,
            minutes=minutes,
            pace=pace,
            max_turns=max_turns,
            progress=show,
            **options,
        )
    if json:
        print_json(written.to_json())
    else:
        print(language(lang).say("page.written", pages=len(written.results), index=written.files[0]))
    for error in written.errors:
        tell_error(str(error))
    if written.errors:
        raise Exit(BAD_INPUT)


def _is_a_deal(text: str, request: Request) -> bool:
    try:
        request.case(text)
    except BatailleError:
        return False
    return True
