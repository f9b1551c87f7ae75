"""The rules in plain words."""

from collections.abc import Callable, Iterator
from typing import Any

from bataille.games.choices import Habit, Slapper
from bataille.games.rules import CorseRules, Rules, WarRules
from bataille.words.language import Language


def rule_sentences(rules: Rules, words: Language) -> Iterator[str]:
    game = "beggar" if rules.plain_alike else rules.family
    yield words.say(
        "rules.game_and_deck" if rules.deck else "rules.game",
        game=words.say(f"rules.{game}"),
        preset=rules.name,
        players=rules.seats,
        cards=len(rules.deck_in_use.cards),
    )
    yield from _FAMILY_SENTENCES[rules.family](rules, words)


def _war(rules: WarRules, words: Language) -> Iterator[str]:
    yield words.say("rules.down" if rules.down else "rules.no_down", cards=rules.down)
    orders = [words.say(f"rules.pickup_{pickup}") for pickup in rules.pickup]
    if len(set(orders)) == 1:
        yield words.say("rules.pickup", order=orders[0])
    else:
        for seat, order in enumerate(orders, 1):
            yield words.say("rules.own_pickup", seat=seat, order=order)
    yield words.say(f"rules.short_{rules.short}")


def _corse(rules: CorseRules, words: Language) -> Iterator[str]:
    yield words.say("rules.demands")
    yield words.say(f"rules.debt_{rules.debt}")
    if not rules.slaps:
        yield words.say("rules.no_slaps")
        return
    yield words.say("rules.slaps", patterns=words.listed(words.say(f"rules.{slap}") for slap in rules.slaps))
    yield words.say(f"rules.slapper_{rules.slapper}")
    if rules.slapper is Slapper.REFLEX:
        yield words.say("rules.burn", cards=rules.burn)
        profiles = list(zip(rules.reaction, rules.spread, rules.miss, rules.wrong, rules.habit, strict=True))
        whose = [words.say("rules.everyone")] if len(set(profiles)) == 1 else words.players(rules.seats)
        for who, profile in zip(whose, profiles, strict=False):
            yield from _reflexes(str(who), words, *profile)


def _reflexes(
    who: str, words: Language, reaction: float, spread: float, miss: float, wrong: float, habit: Habit
) -> Iterator[str]:
    amounts = {"reaction": reaction, "spread": spread, "miss": 100 * miss, "wrong": 100 * wrong}
    yield words.say("rules.reflexes", who=who, **{name: words.decimal(n) for name, n in amounts.items()})
    if habit.after_court:
        yield words.say("rules.habit_court", who=who)
    if habit.from_pile:
        yield words.say("rules.habit_pile", who=who, cards=habit.from_pile)


_FAMILY_SENTENCES: dict[str, Callable[[Any, Language], Iterator[str]]] = {"war": _war, "corse": _corse}
