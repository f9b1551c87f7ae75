"""`bataille catalogue`."""

from bataille.api import catalogue as api
from bataille.cli import options as shared
from bataille.cli.output import print_json
from bataille.reports.text.listings import catalogue_lines
from bataille.words.language import language


def catalogue(json: shared.Json = False, lang: shared.Lang = "en") -> None:
    """List the known records and endless deals. Each @name stands for its deal in any command."""
    if json:
        for entry in api.catalogue():
            print_json(entry.to_json())
    else:
        print(*catalogue_lines(api.catalogue(), language(lang)), sep="\n")
