from functools import partial

from bataille.api.endless import endless
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import how_to_resume, json_or_text, respond
from bataille.reports.text.endless import endless_lines
from bataille.words.language import message


@command(
    endless,
    time=Help("SECONDS", "Stop after this long, compile time aside. Default: 60."),
    count=Help("N", "Stop at this many deals, each with its own cycle. Default: 1."),
    all_deals="List every cycle of a small --deck, or prove that it has none.",
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Find or construct deals that never end, with equal hands.

    With --run, each launch goes on from the last for another --time. --shard goes with --all.
    """
    text, run = partial(endless_lines, wanted=asked["count"] or 1), asked["run"]
    stopped = how_to_resume(run) if asked["all_deals"] or run else message("endless.stopped")
    respond(endless, asked, json_or_text(json, text, lang), stopped)
