from bataille.api.catalogue import catalogue
from bataille.cli.declaring import Asked, command
from bataille.cli.terminal import print_json
from bataille.reports.text.listings import catalogue_lines
from bataille.words.language import language


@command(catalogue)
def main(asked: Asked, json: bool, lang: str) -> None:
    """List the known records and endless deals. Each @name stands for its deal in any command."""
    if json:
        for entry in catalogue(**asked):
            print_json(entry.to_json())
    else:
        print(*catalogue_lines(catalogue(**asked), language(lang)), sep="\n")
