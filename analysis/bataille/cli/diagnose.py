from bataille.api.diagnose import diagnose
from bataille.cli.declaring import Argument, Asked, command
from bataille.cli.terminal import json_or_text, respond
from bataille.reports.text.diagnosis import diagnosis_lines
from bataille.words.language import message


@command(
    diagnose,
    file=Argument("FILE", "Deals, each with a claimed verdict, winner, turns or cards. - is standard input."),
    trace="The file has the successive positions of one game.",
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Find the house rules and the way of counting under which another program's answers are right.

    The options that you give stay fixed, and the others are tried.
    """
    respond(diagnose, asked, json_or_text(json, diagnosis_lines, lang), message("diagnose.stopped"))
