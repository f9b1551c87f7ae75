from bataille.api.solve import solve
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import json_or_text, progress_bar
from bataille.runs.progress import Progress
from bataille.words.language import message


@command(
    solve,
    seed=Help("N", "Solve the deal that this seed gives."),
    deals=Help("N", "With chosen,ORDER: search this many shuffles for a winning line."),
    time=Help("SECONDS", "The most that the search of one deal may take. Default: 1."),
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Solve a small game of War exactly: one DEAL, or every deal of a --deck such as 4x2.

    --pickup random: the mean length and each outcome's chance, if won cards are shuffled.

    --pickup chosen: who wins, and how, if hands are open and the taker chooses their order.

    --pickup chosen,ORDER or ORDER,chosen: the same against a fixed order. A large deal is searched for a win.
    """
    from bataille.reports.text.solve import solution_answer

    with progress_bar() as bar:
        # The exact solvers report no progress of their own.
        bar(Progress(done=None, note=message("solve.solving")))
        solution = solve(**asked, progress=bar)
    json_or_text(json, solution_answer, lang)(solution)
