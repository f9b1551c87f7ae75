from bataille.api.odds import odds
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import json_or_text, respond
from bataille.errors import BatailleError
from bataille.words.language import message


@command(
    odds,
    holds=Help("CARDS", "Cards known to be somewhere in each of the --hands, such as 'A A A / A'."),
    minutes=Help("M", "Also say how many games are over within this time."),
    pace=Help("SECONDS", "Time to lay a card. Default: 1."),
    deals=Help("N", "Games to sample, or 0 for the exact odds alone. Default: 100,000."),
    turns=Help("N", "Judge this one limit. Default: several, from 10 to 400 turns."),
    latex="Print only the exact odds and their formulas, as LaTeX.",
)
def main(asked: Asked, latex: bool, lang: str, json: bool) -> None:
    """Say who is likely to win and how soon, from a fresh deal or in the middle of a game.

    Give --hands and --holds if you can count the cards, or the DEAL if you know their order.
    """
    from bataille.reports.text.odds import odds_answer, odds_in_latex

    if latex:
        if asked["deal"] or asked["holds"] or json:
            raise BatailleError(message("odds.latex_alone"))
        asked["deals"] = 0
    show = json_or_text(json, odds_in_latex if latex else odds_answer, lang)
    respond(odds, asked, show, message("odds.interrupted"))
