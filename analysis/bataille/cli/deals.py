from bataille.api.deals import deals
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import respond, result_printer, tell
from bataille.explore.to_order.run import DealsFound
from bataille.reports.text.result import deck_lines, short_answer
from bataille.words.language import language, message


@command(
    deals,
    where=Help(
        "CONDITION",
        "ends, endless, draw, short, winner=2, or a range of turns, cards, minutes, wars or "
        "deepest, such as turns=10..30 or deepest=2.. Give it again for each condition.",
        many=True,
    ),
    count=Help("N", "How many deals to give. Default: 1."),
    seed=Help("N", "The first seed to try. Default: one is drawn and reported."),
    time=Help("SECONDS", "Stop after this long. Default: 60."),
    pace=Help("SECONDS", "Time to lay a card, for minutes=. Default: 1."),
    csv="Print a table for a spreadsheet, which check and diagnose read back.",
)
def main(asked: Asked, json: bool, csv: bool, separator: str | None, lang: str) -> None:
    """Give deals to order, with their answers: for an exercise, or a game that must end before bedtime."""
    printer, words = result_printer(json, csv, separator), language(lang)

    def show(answer: DealsFound) -> None:
        if not printer:
            print(*deck_lines(answer.rules, lang), sep="\n")
        for place, result in enumerate(answer, 1):
            if printer:
                printer(place, result)
            else:
                told = f"{short_answer(result, lang)} (--seed {result.seed})"
                print(words.say("check.short", line=str(place), answer=told))
                print(" ", words.cards(result.deal))
        if len(answer) < asked["count"]:
            key = "where.out_of_time" if answer.seconds >= asked["time"] else "where.so_far"
            next_seed = str(answer.seed + answer.tried)
            tell(message(key, found=len(answer), count=asked["count"], tried=answer.tried, next=next_seed))

    respond(deals, asked, show, message("where.stopped"))
