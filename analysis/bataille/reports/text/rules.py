"""The rules in plain words."""

from collections.abc import Iterator

from bataille.games.rules import CorseRules, Reflexes, Rules, Slapper, WarRules
from bataille.words.language import Language


def rule_sentences(rules: Rules, words: Language) -> Iterator[str]:
    game = "war" if isinstance(rules, WarRules) else "beggar" if rules.plain_alike else "corse"
    yield words.say(
        "rules.game_and_deck" if rules.deck else "rules.game",
        game=words.say(f"rules.{game}"),
        preset=rules.name,
        players=rules.seats,
        cards=len(rules.deck_in_use.cards),
    )
    if isinstance(rules, WarRules):
        yield from _war(rules, words)
    elif isinstance(rules, CorseRules):
        yield from _corse(rules, words)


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
        alike = len(set(rules.reflexes)) == 1
        whose = [words.say("rules.everyone")] if alike else words.players(rules.seats)
        for who, reflexes in zip(whose, rules.reflexes, strict=False):
            yield from _reflexes(str(who), reflexes, words)


def _reflexes(who: str, reflexes: Reflexes, words: Language) -> Iterator[str]:
    amounts = reflexes.reaction, reflexes.spread, 100 * reflexes.miss, 100 * reflexes.wrong
    reaction, spread, miss, wrong = map(words.decimal, amounts)
    yield words.say("rules.reflexes", who=who, reaction=reaction, spread=spread, miss=miss, wrong=wrong)
    if reflexes.habit.after_court:
        yield words.say("rules.habit_court", who=who)
    if reflexes.habit.from_pile:
        yield words.say("rules.habit_pile", who=who, cards=reflexes.habit.from_pile)
