"""A result, told to a person. Nothing heavy is imported here: `check` must start at once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bataille.cases.case import case_of
from bataille.cases.slips import has_whole_deck
from bataille.formats.results import Result
from bataille.games.choices import RankSlap
from bataille.games.rules import CorseRules, Rules
from bataille.games.variant import VariantRules
from bataille.notation.spelling import is_numeric, write_card, write_deal
from bataille.referee.ruling import Verdict
from bataille.telling.reasons import nothing_to_slap, reason_and_advice
from bataille.telling.rules import dealing_sentences, plain_sentences, rule_sentences, slap_defined
from bataille.words.language import Language, Player, language, message, paragraph, score


def answer(result: Result, lang: str = "en") -> str:
    """A few lines: the count if a limit was agreed, the verdict, and the rules under which they hold."""
    words = language(lang)
    lines = [result.name] if result.name else []
    lines += outcome(result, words)
    if result.final:
        lines.append(words.say("answer.final", state=words.cards(result.final)))
    if result.proof and result.verdict is Verdict.UNDECIDED:
        lines.append(words.say("answer.no_period"))
    if why := reason_and_advice(result, words):
        lines += paragraph(why)
    if was_dealt(result):
        lines.append(words.say("answer.dealt", seed=str(result.seed), deal=words.cards(result.deal)))
    return "\n".join([*lines, *conditions(result, words), *rule_lines(result.rules, lang)])


def short_answer(result: Result, lang: str = "en") -> str:
    """One line, cheap enough for every deal of a long file."""
    words = language(lang)
    if cycle := result.cycle:
        line = words.say("answer.short_endless", lead_in=cycle.lead_in.turns, period=cycle.period.turns)
    elif proof := result.proof:
        key = "answer.short_meshed" if result.verdict is Verdict.ENDLESS else "answer.short_meshed_undecided"
        line = words.say(key, turn=proof.turn)
    else:
        kind = "undecided" if result.verdict is Verdict.UNDECIDED else "win" if result.winner else "draw"
        who = _in_a_line(result.winner, result, words)
        line = words.say(f"answer.short_{kind}", who=who, turns=result.turns, cards=result.cards)
    if result.final:
        line = words.say("answer.short_final", verdict=line, state=words.cards(result.final))
    if count := result.count:
        key = "answer.short_count_win" if count.winner else "answer.short_count_draw"
        who = _in_a_line(count.winner, result, words)
        return words.say(key, who=who, score=score(count.hands), turn=count.turns, verdict=line)
    return line


def _in_a_line(seat: int | None, result: Result, words: Language) -> Player | None:
    """A player as the middle of a line names them."""
    if seat and result.names:
        return words.players(len(result.names), result.names)[seat - 1]
    return Player(words.say("answer.short_player", seat=seat), is_reader=False) if seat else None


def rules_in_words(rules: Rules, lang: str = "en") -> str:
    """One paragraph, on one line."""
    return " ".join(rule_sentences(rules, language(lang)))


def rule_lines(rules: Rules, lang: str = "en") -> list[str]:
    """The same paragraph under its label, in lines that fit a terminal."""
    words = language(lang)
    return list(paragraph([words.say("answer.rules"), *rule_sentences(rules, words)]))


def deck_lines(rules: Rules, lang: str = "en") -> list[str]:
    """The end of an answer about the deals of a deck: how it was dealt, and the rules."""
    return [*paragraph(dealing_sentences(rules, language(lang))), *rule_lines(rules, lang)]


def outcome(result: Result, words: Language, players: Sequence[Player] = ()) -> Iterator[str]:
    """The count, then the verdict: a sentence each."""
    players = players or words.players(result.rules.seats, result.names)
    if count := result.count:
        key = "answer.count_win" if count.winner else "answer.count_draw"
        who = count.winner and players[count.winner - 1]
        yield words.say(key, turn=count.turns, who=who, score=score(count.hands))
    yield from _verdict(result, words, players)
    if result.limits.agreed and not count:
        yield words.say(
            "answer.no_count_ends" if result.verdict is Verdict.ENDS else "answer.no_count_undecided"
        )


def _verdict(result: Result, words: Language, players: Sequence[Player]) -> Iterator[str]:
    played_on = "_played_on" if result.count else ""
    if result.cycle or result.proof:
        yield words.say(f"answer.endless{played_on}")
    if cycle := result.cycle:
        key = "answer.repeats" if cycle.lead_in.turns else "answer.deal_repeats"
        yield words.say(key, turn=cycle.lead_in.turns, turns=cycle.period.turns, cards=cycle.period.cards)
    elif result.verdict is Verdict.UNDECIDED:
        key = "undecided_by_chance" if result.rules.random else "undecided"
        yield words.say(f"answer.{'period_past_budget' if result.proof else key}", turns=result.turns)
    elif not result.proof:
        kind, who = ("win", players[result.winner - 1]) if result.winner else ("draw", None)
        cause = "unfinished_war" if result.rules.keeps_its_cards else "all_discarded"
        why = words.say(
            "answer.variant_draws" if isinstance(result.rules, VariantRules) else f"answer.{cause}"
        )
        yield words.say(f"answer.{kind}{played_on}", who=who, turns=result.turns, cards=result.cards, why=why)


def conditions(result: Result, words: Language) -> Iterator[str]:
    """What the answer depends on besides the rules: cards set aside, the clock and chance."""
    deal, rules, limits = case_of(result).deal, result.rules, result.limits
    if has_whole_deck(deal, rules) and (aside := Counter(rules.dealing.cards) - Counter(deal.cards)):
        numeric = is_numeric(rules.dealing.cards)
        cards = words.cards(" ".join(write_card(card, numeric) for card in aside.elements()))
        yield words.say("answer.aside", count=aside.total(), cards=cards)
    if limits.minutes is not None:
        minutes, pace = words.decimal(limits.minutes), words.decimal(limits.pace)
        yield words.say("answer.clock", minutes=minutes, pace=pace, cards=limits.cards)
    if rules.random:
        yield words.say("answer.chance", seed=str(result.seed))


def was_dealt(result: Result) -> bool:
    """Whether the seed dealt these cards. A typed deal has one too, if its rules are random."""
    rules = result.rules
    return result.seed is not None and write_deal(rules.dealing.shuffled(result.seed), rules) == result.deal


def seed_title(result: Result, words: Language) -> str:
    """A title for a deal that a seed dealt, or "" for any other."""
    return words.say("page.seeded", seed=str(result.seed)) if was_dealt(result) else ""


def rules_in_full(result: Result, words: Language) -> str:
    """The rules in words, with each slap pattern defined for a reader who has no manual."""
    rules, told = result.rules, plain_sentences(result.rules, words, slapper=not nothing_to_slap(result))
    slaps = rules.slaps if isinstance(rules, CorseRules) else ()
    if defined := [slap_defined(slap, words) for slap in slaps if not isinstance(slap, RankSlap)]:
        told.append(words.say("rules.patterns", patterns=words.listed(defined)))
    return " ".join([*told, *conditions(result, words)])


def how_deals_count(rules: Rules, words: Language) -> list[str]:
    """For an answer that went through every order of the deck."""
    return [words.say("census.orders_count")] if rules.dealing.aside > 1 else []


def length_in_words(result: Result) -> str:
    return message("census.length", turns=result.turns, cards=result.cards)
