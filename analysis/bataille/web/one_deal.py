"""The screens "Exact deal" and "Famous deals": a verdict, its reason, and the game to step through."""

from collections import Counter
from collections.abc import Iterator

from bataille.cards.card import PLAIN, face_of
from bataille.cards.chance import MAX_SEED
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_for, full_credit
from bataille.formats.results import Result
from bataille.games.choices import Pickup, RankSlap, Slapper, Ties
from bataille.games.rules import CorseRules, Rules, WarRules
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Limits, Verdict
from bataille.telling.figures import limit_in_words
from bataille.telling.reasons import duration_in_words, nothing_to_slap
from bataille.telling.result import conditions
from bataille.telling.rules import pickup_in_words, rule_sentences, slap_defined
from bataille.web.table import MistakeError, Question, Reply, Table, number_in, pad_key, small_print, table_of
from bataille.words.language import Language, message, sentences

BUDGETS = 6_000, 36_000
"""The referee cannot pause for a newer question, so it tries each of these numbers of turns afresh."""
FURTHER_BUDGET = 250_000
"""If those are too few, the page asks again with `further`, of a worker that it can stop."""
MOST_CARDS = 108
QUICKLY_STEPPED = 3_000
"""The stepper of a longer game waits for `further`. That of an endless one stops here at the latest."""
_ABOUT_THE_PACK = "notation.slips", "notation.lacking", "notation.jokers"
"""These warnings guess at the pack, which the form has asked for."""
_MOST_RANKS_LISTED = 4
_AFTER_A_WAR = {
    Pickup.TABLE: "app.war_forwards",
    Pickup.WINNER_FIRST: "app.war_forwards",
    Pickup.LOSER_FIRST: "app.war_forwards",
    Pickup.NATURAL: "app.war_backwards",
}


def exact_deal(question: Question) -> Iterator[Reply]:
    table, text = table_of(question, with_chance=False), str(question.get("deal", ""))
    if not text.strip():
        raise MistakeError("deal", message("app.no_deal"))
    try:
        # A deal of the catalogue is played by its own rules.
        entry = entry_for(text)
        case = (Request() if entry else Request(table.game, table.options)).case(text)
    except BatailleError as error:
        raise MistakeError("deal", error.message) from None
    if len(case.deal.cards) > MOST_CARDS:
        raise MistakeError("deal", message("app.many_cards", most=MOST_CARDS))
    if len(case.deal.holders) < 2:
        raise MistakeError("deal", message("app.one_hand"))
    names, words = case.names or table.names(case.rules.seats), table.words
    own_rules = bool(entry) or _house_settings(case.rules) != _house_settings(table.dealt())
    warnings = [warning for warning in case.warnings if getattr(warning, "key", "") not in _ABOUT_THE_PACK]
    if not own_rules:
        warnings += _off_the_pack(case, table)
    if any(table.given_names) and names != table.names(len(table.given_names)):
        warnings.append(words.say("app.played_by", names=words.listed(names)))
    if case.limits.agreed and case.limits != table.limits(case.limits):
        warnings.append(words.say("app.own_limit"))
    credit = full_credit(entry, words) if entry else ""
    yield {"warnings": warnings, "credit": credit, "names": names, "own_rules": own_rules}
    yield from all_about(case._replace(names=names), table, further=bool(question.get("further")))


def _house_settings(rules: Rules) -> dict[str, object]:
    return rules.settings_in_play | {"players": None}


def _off_the_pack(case: Case, table: Table) -> Iterator[str]:
    """How the deal differs from the chosen pack. It is still answered, since any cards make a game."""
    words, dealt, pack = table.words, Counter(case.deal.cards), Counter(table.dealt().dealing.cards)

    def listed(cards: Counter[int]) -> str:
        names = {card: words.cards(pad_key(card)) for card in cards} | {PLAIN: words.say("app.plain_card")}
        return words.listed(f"{n} × {names[card]}" if n > 1 else names[card] for card, n in cards.items())

    if extra := dealt - pack:
        yield words.say("app.not_in_pack", cards=listed(extra), pack=pack.total())
    if len(missing := pack - dealt) > _MOST_RANKS_LISTED:
        yield words.say("app.part_of_pack", cards=(pack & dealt).total(), pack=pack.total())
    elif missing:
        yield words.say("app.left_out", cards=listed(missing), pack=pack.total())


def shuffle(question: Question) -> Iterator[Reply]:
    """A fresh deal. Each card keeps its rank, even one that these rules ignore, since they may change."""
    dealing = table_of(question, with_chance=False).dealt().dealing
    deal = dealing.shuffled(number_in(question, "seed", MAX_SEED))
    yield {"hands": [[pad_key(face_of(card)) for card in hand] for hand in deal.hands]}


def all_about(case: Case, table: Table, further: bool) -> Iterator[Reply]:
    """The verdict as soon as it is proved, then the period, and last the pictures."""
    words, budgets = table.words, [FURTHER_BUDGET] if further else BUDGETS
    case = case._replace(names=table.as_subjects(case.names))
    for budget in budgets:
        case = case._replace(limits=table.limits(Limits(max_turns=budget, period=False)))
        if (result := case.result(ruling_on(case))).verdict is not Verdict.UNDECIDED:
            break
        yield {"note": words.say("app.still_playing", turns=budget)}
    if result.verdict is Verdict.UNDECIDED and not further:
        yield {"further": True}
        return
    rules, assumed = list(_house_rules(case, result, words)), small_print(case.rules, case.deal.cards, words)
    yield _verdict(result, table) | {"rules": rules, "assumed": assumed, "settled": True}

    for budget in budgets if result.proof else ():
        with_period = case._replace(limits=table.limits(Limits(max_turns=budget)))
        if (periodic := with_period.result(ruling_on(with_period))).cycle:
            case, result = with_period, periodic
            yield _verdict(result, table)
            break
        yield {}

    # Jinja2 is slow to load in a browser, so it waits until the verdict is out.
    from bataille.telling.pages.stepper import layout_html, stepper_html, why_html

    yield {"layout": layout_html(case, words)}
    yield {"why": why_html(case, result, words)}
    is_long = result.verdict is Verdict.ENDS and result.turns > QUICKLY_STEPPED
    if is_long and further:
        yield {"stepper": stepper_html(case, result, words)}
    elif not is_long and result.verdict is not Verdict.UNDECIDED:
        yield {"stepper": stepper_html(case, result, words, QUICKLY_STEPPED)}
    if (is_long or result.proof) and not further:
        yield {"further": True}


def _verdict(result: Result, table: Table) -> Reply:
    words = table.words
    players, note = words.players(result.rules.seats, result.names), ""
    if count := result.count:
        who = count.winner and players[count.winner - 1]
        headline = words.say("app.wins_the_count" if who else "app.tied_count", who=who)
        held = (words.say("app.held", who=who, n=n) for who, n in zip(players, count.hands, strict=True))
        lines = [words.say("app.stopped", turn=count.turns), words.say("app.count", held=words.listed(held))]
        lines += _played_on(result, table)
        note = words.say("app.clock", pace=table.pace)
    elif result.verdict is Verdict.UNDECIDED:
        headline, lines = words.say("app.undecided"), [words.say("app.gave_up", turns=result.turns)]
    elif result.verdict is Verdict.ENDLESS:
        headline = words.say("answer.endless")
        way_out = words.say("app.way_out" if result.rules.has_leader else "app.way_out_of_war")
        lines = [*_going_round(result, table), way_out]
    else:
        who = result.winner and players[result.winner - 1]
        headline = words.say("app.wins" if who else "app.draw", who=who)
        length = words.say(
            "app.length", time=duration_in_words(result.cards * table.pace, words), turns=result.turns
        )
        lines, note = [length], words.say("app.pace", cards=result.cards, pace=table.pace)
        if table.limit:
            lines.append(words.say("app.within_limit"))
    return {
        "tone": "ends" if count else result.verdict.value,
        "headline": headline,
        "lines": lines,
        "note": note,
        "result": result.to_json(),
    }


def _played_on(result: Result, table: Table) -> Iterator[str]:
    words = table.words
    if result.verdict is Verdict.ENDLESS:
        yield words.say("answer.endless_played_on")
    elif result.verdict is Verdict.ENDS:
        who = result.winner and words.players(result.rules.seats, result.names)[result.winner - 1]
        time = duration_in_words(result.cards * table.pace, words)
        yield words.say("app.wins_played_on" if who else "app.draw_played_on", who=who, time=time)


def _going_round(result: Result, table: Table) -> Iterator[str]:
    if cycle := result.cycle:
        key = "app.repeats" if cycle.lead_in.turns else "app.repeats_at_once"
        yield table.words.say(key, turn=cycle.lead_in.turns, turns=cycle.period.turns)
        time = duration_in_words(cycle.period.cards * table.pace, table.words)
        yield table.words.say("app.each_time_round", time=time)
    elif result.proof:
        yield table.words.say("app.proved_at", turn=max(result.proof.turn, 1))


def _house_rules(case: Case, result: Result, words: Language) -> Iterator[str]:
    """What players must do for the answer to come true."""
    rules, players = case.rules, words.players(case.rules.seats, case.names)
    instructions = _instructions(rules, players[0].name, words)
    if isinstance(rules, CorseRules) and nothing_to_slap(result):
        instructions[words.say(f"rules.slapper_{rules.slapper}")] = words.say("answer.no_pattern")
    # The first sentence names the preset, which means nothing to a player.
    _, *told = rule_sentences(rules, words)
    yield from (instructions[sentence] for sentence in told if sentence in instructions)
    if rules.has_leader:
        yield words.say("app.leads", who=players[case.deal.leader])
    yield from (sentence for sentence in told if sentence not in instructions)
    slaps = rules.slaps if isinstance(rules, CorseRules) else ()
    if defined := [slap_defined(slap, words) for slap in slaps if not isinstance(slap, RankSlap)]:
        yield words.say("rules.patterns", patterns=words.listed(defined))
    if result.limits.agreed:
        yield words.say("app.stop", limit=limit_in_words(result.limits.turns, result.limits.minutes, words))
    yield from conditions(result, words)


def _instructions(rules: Rules, first: str, words: Language) -> dict[str, str]:
    """For each of the package's sentences about pickups and slappers, one that tells a player what to do."""
    usual = {
        f"pickup_{each}": words.say("rules.pickup", order=pickup_in_words(each, words)) for each in Pickup
    }
    usual |= {f"slapper_{each}": words.say(f"rules.slapper_{each}") for each in Slapper}
    own, has_wars = sentences(words.code, "app"), isinstance(rules, WarRules) and rules.ties is Ties.WAR
    instructions = {text: words.say(f"app.{key}", first=first) for key, text in usual.items() if key in own}
    for pickup, after_war in _AFTER_A_WAR.items() if has_wars else ():
        instructions[usual[f"pickup_{pickup}"]] += " " + words.say(after_war)
    return instructions
