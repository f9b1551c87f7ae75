"""Statistics over many deals."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Unpack

from bataille.amounts import whole_number
from bataille.cards.chance import chosen_seed
from bataille.cases.request import Request
from bataille.commands.census.answer import Census, CensusRow, census_lines, census_sheet, draw_census
from bataille.commands.census.comparison import CensusTable, census_table, draw_census_table
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.terminal import how_to_resume, print_json, respond, row_printer
from bataille.errors import BatailleError
from bataille.formats.options import RuleOptions, chosen_rules, dealt_rules
from bataille.formats.variations import Variation, Vary, naming_the_row, variations
from bataille.games.rules import Rules
from bataille.games.variant import refuse_saving_a_variant
from bataille.referee.ruling import Limits, clock_of, pace_of
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import MAX_DEALS, read_shard, refuse_unlistable
from bataille.saving import keeping, refuse_overwriting
from bataille.telling.pictures.figures import picture_path
from bataille.words.language import language, message
from bataille.words.notices import logger


def census(
    rules: str | Rules | None = None,
    *,
    deals: int | None = None,
    all_deals: bool = False,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    period: bool = True,
    workers: int | None = None,
    run: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    shard: str | tuple[int, int] | None = None,
    plot: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Census:
    """Statistics over a uniform sample of `deals`, or with `all_deals` over every distinct one.

    The result depends on the seed alone. With `period=False`, any proof that a game never ends will do.
    `run` names a file in which to save and resume, and `scheduler` a Dask scheduler to use in place of this
    machine's `workers`. `shard`, such as "2/8", plays one part for `merge` to join. `plot` also draws the
    lengths, labelled in `lang`. `turns`, or `minutes` at `pace` seconds a card, add the `agreed` outcomes.
    """
    request = Request(rules, options, {"max_turns": max_turns, "period": period}, seed, takes_variants=True)
    dealt, limits = dealt_rules(request.own_rules), request.own_limits
    deals = _sample_size(deals, all_deals, seed)
    if pace is not None and minutes is None:
        raise BatailleError(message("check.pace_alone"))
    turns, clock = Limits(turns).turns, clock_of(minutes, pace)
    if all_deals:
        refuse_unlistable(dealt)
    refuse_saving_a_variant(dealt, run)
    run_options = RunOptions(workers, scheduler, run, progress)
    picture, words = None if plot is None else picture_path(plot), language(lang)
    refuse_overwriting([run, picture])
    from bataille.commands.census.run import take_census
    from bataille.playing.census import CensusPlan

    plan = CensusPlan(
        "census", dealt, limits, deals, request.seed, read_shard(shard), turns=turns, clock=clock
    )
    counted = replace(take_census(plan, run_options), _typed_pace=pace)
    if picture:
        with keeping(counted):
            draw_census(counted, picture, words)
    return counted


def vary_census(
    vary: Vary,
    rules: str | Rules | None = None,
    *,
    deals: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    max_turns: int | None = None,
    period: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    plot: str | os.PathLike[str] | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float = 1,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> tuple[CensusRow, ...]:
    """A census for each value of the options in `vary`, such as "pickup" or {"down": [0, 1]}.

    All the rows play the same shuffles. `plot` draws them, with times at `pace` seconds a card. The other
    options are those of `census`.
    """
    limits = Limits(period=period) if max_turns is None else Limits(max_turns=max_turns, period=period)
    deals, turns = _sample_size(deals, all_deals, seed), Limits(turns).turns
    seed, pace, clock = chosen_seed(seed), pace_of(pace), clock_of(minutes, pace)
    wanted = [(row, _rules_of(row, all_deals)) for row in variations(vary, rules, options)]
    picture, words = None if plot is None else picture_path(plot), language(lang)
    from bataille.commands.census.run import compare
    from bataille.playing.census import CensusPlan

    plans = [
        (row, CensusPlan("census", dealt, limits, deals, seed, card_lengths=True, turns=turns, clock=clock))
        for row, dealt in wanted
    ]
    rows = CensusTable(compare(plans, RunOptions(workers, scheduler, progress=progress)))
    rows.pace = pace
    if picture:
        with keeping(rows):
            draw_census_table(rows, pace, picture, words)
    return rows


def _sample_size(deals: int | None, all_deals: bool, seed: int | None) -> int | None:
    if bool(all_deals) == (deals is not None):
        raise BatailleError(message("census.sample_or_all"))
    if all_deals and seed is not None:
        logger.warning(message("census.seed_unused"))
    return None if all_deals else whole_number("--deals", deals, 1, MAX_DEALS)


def _rules_of(row: Variation, all_deals: bool) -> Rules:
    with naming_the_row(row):
        rules = dealt_rules(chosen_rules(row.rules, row.options))
        if all_deals:
            refuse_unlistable(rules)
    return rules


@command(
    census,
    first="deals all_deals vary",
    deals=Help("N", "Play this many random deals."),
    all_deals="Play every distinct deal of a small --deck.",
    pace=Help("SECONDS", "Time to lay a card, for --minutes and lengths. Default: 1."),
    plot=Help("FILE", "Draw the games' lengths, or --vary's table: .png, .svg or .pdf."),
    csv="Print a row for a spreadsheet, or one for each of --vary's.",
)
def main(
    asked: Asked, vary: list[str] | None, json: bool, csv: bool, separator: str | None, lang: str
) -> None:
    """Count wins, endless deals and game lengths, over a sample or over a whole deck.

    It takes either --deals N or --all.
    """
    run, shard = asked.pop("run"), asked.pop("shard")
    pace, timed = asked["pace"], asked["minutes"] is not None
    if json and csv:
        raise BatailleError(message("vary.json_or_csv"))
    if vary and (run or shard):
        raise BatailleError(message("vary.one_run", option="run" if run else "shard"))
    if pace is not None and not timed and (json or (csv and not vary)) and not (vary and asked["plot"]):
        raise BatailleError(message("census.pace_unused"))
    seconds_a_card = pace_of(pace)
    print_row = row_printer(csv, separator)

    def show(answer: Census | Sequence[CensusRow]) -> None:
        if csv:
            for cells in census_sheet(answer, seconds_a_card):
                print_row(cells)
        elif json:
            for each in [answer] if isinstance(answer, Census) else answer:
                print_json(each.to_json())
        elif isinstance(answer, Census):
            print(*census_lines(answer, lang, pace), sep="\n")
        else:
            print(*census_table(answer, seconds_a_card, lang), sep="\n")

    if vary:
        # Only JSON and CSV need the periods of endless games, so the text table skips finding them.
        asked.update(vary=vary, period=(json or csv) and asked["period"], pace=seconds_a_card)
        respond(vary_census, asked, show, message("vary.stopped"))
    else:
        # Without --minutes, `census` would refuse a pace. `show` still uses it to print times.
        asked.update(run=run, shard=shard, pace=pace if timed else None)
        respond(census, asked, show, how_to_resume(run))
