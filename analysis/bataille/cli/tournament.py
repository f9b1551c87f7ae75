from bataille.api.tournament import tournament
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import json_or_text, respond
from bataille.reports.text.tournament import tournament_answer
from bataille.theory.tournament.strategies import FREEDOMS


@command(
    tournament,
    strategies=Help(
        "LIST",
        "Values of --pickup, and memory or aces, who remember cards. Or values of --habit. "
        f"Default: {'; or '.join(', '.join(freedom.usual) for freedom in FREEDOMS.values())}.",
    ),
    deals=Help("N", "Deals in each cell. Default: 1,000,000 for pickups alone, else 100,000."),
    max_turns=Help("N", "Play at most this many turns. Default: 1,000,000, or fewer where no proof applies."),
    plot=Help("FILE", "Draw the payoffs: .png, .svg or .pdf."),
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Play strategy against strategy: pickup orders in War, slapping habits with --rules corse."""
    respond(tournament, asked, json_or_text(json, tournament_answer, lang))
