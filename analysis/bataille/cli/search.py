from bataille.api.search import search
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import how_to_resume, json_or_text, respond
from bataille.reports.text.search import search_lines


@command(
    search,
    time=Help("SECONDS", "Stop after this long. Default: 60, if there is no other budget."),
    deals=Help("N", "Stop after sampling N deals: the same result on any machine."),
    rounds=Help("N", "Stop after N rounds: the same result on any machine."),
    start=Help("DEAL", "Extend this game, or @name, instead of sampling."),
    all_deals="Find the exact longest game of a small --deck, and prove it.",
    by=Help("turns|cards", "What to maximise. Default: turns in War, else cards."),
    population=Help("N", "The most states to hold when walking back. Default: 1.4 GB's worth."),
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Search for the longest games that end, by sampling deals and playing the best ones backwards."""
    respond(search, asked, json_or_text(json, search_lines, lang), how_to_resume(asked["run"]))
