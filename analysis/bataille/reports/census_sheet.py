"""A census, or the rows of `--vary`, as a table for a spreadsheet."""

from collections.abc import Iterator, Sequence

from bataille.explore.census.answer import Census, CensusRow
from bataille.formats.tables import TEXT_MARK
from bataille.formats.written_rules import rules_label


def census_sheet(answer: Census | Sequence[CensusRow], pace: float) -> Iterator[Sequence[object]]:
    """The header, then the rows."""
    if isinstance(answer, Census):
        records = [_cells(answer, len(answer.wins))]
    else:
        seats = max((len(row.census.wins) for row in answer), default=0)
        records = [_row_cells(row, seats, pace) for row in answer]
    if records:
        yield list(records[0])
    yield from (list(record.values()) for record in records)


def _row_cells(row: CensusRow, seats: int, pace: float) -> dict[str, object]:
    # Unless it is marked as text, a spreadsheet takes 2:14 for a time, and 3,2 for a number.
    values = {
        f"vary_{name}": text if text.isdecimal() or text[0].isalpha() else TEXT_MARK + text
        for name, text in row.values.items()
    }
    cards = {"usual_minutes": row.usual_cards, "long_minutes": row.long_cards}
    minutes = {name: laid and laid * pace / 60 for name, laid in cards.items()}
    return values | _cells(row.census, seats) | minutes


def _cells(census: Census, seats: int) -> dict[str, object]:
    wins = dict(enumerate(census.wins, 1))
    return {
        **{name: getattr(census, name) for name in ("deals", "endless", "undecided", "draws")},
        **{f"wins_{seat}": wins.get(seat) for seat in range(1, seats + 1)},
        "mean_turns": census.mean_turns,
        "mean_cards": census.mean_cards,
        "longest_turns": census.longest and census.longest.turns,
        "rules": rules_label(census.rules, exact=True),
        "seed": None if census.seed is None else f"{TEXT_MARK}{census.seed}",
        "max_turns": census.max_turns,
        "shard": census.shard and f"{TEXT_MARK}{census.shard.shard}",
        **({} if census.finished is None else {"finished": census.finished}),
    }
