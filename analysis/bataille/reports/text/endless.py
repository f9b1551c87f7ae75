"""A search for endless deals, told to a person."""

from collections.abc import Iterator

from bataille.explore.endless.answer import EndlessDeals
from bataille.formats.results import Result
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import rule_lines, short_answer


def endless_lines(answer: EndlessDeals, wanted: int) -> Iterator[str]:
    for result in answer.found:
        yield from _deal_lines(result)
    if not answer.found:
        yield "No endless deal was found, which does not mean that there is none."
    elif len(answer.found) < wanted:
        yield f"Found {len(answer.found):,} of the {wanted:,} asked for. There may be more."
    if nearest := answer.nearest:
        sizes = " and ".join(map(str, nearest.rules.hands or ()))
        yield f"The nearest endless position has hands of {sizes}:"
        yield from _deal_lines(nearest)
    yield f"Looked at {_effort(answer)} in {answer.seconds:.1f} s, with --seed {answer.seed}."
    if shown := answer.found[0] if answer.found else nearest:
        yield f"To check {'the first' if len(answer.found) > 1 else 'it'}: {check_command(shown)}"
    yield from rule_lines(answer.rules)


def endless_note(answer: EndlessDeals) -> str:
    return f"{len(answer.found):,} found; {_effort(answer)}"


def _deal_lines(result: Result) -> tuple[str, str]:
    return result.deal, f"  {short_answer(result)}"


def _effort(answer: EndlessDeals) -> str:
    done = {"random deal": answer.deals, "pattern": answer.patterns_tried, "built cycle": answer.cycles_built}
    return ", ".join(f"{n:,} {thing}{'s' * (n > 1)}" for thing, n in done.items() if n) or "nothing"
