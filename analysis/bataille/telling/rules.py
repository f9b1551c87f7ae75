"""The rules in plain words."""

import re
from collections.abc import Callable, Iterator
from inspect import isfunction
from typing import Any

from bataille.cards.card import JOKER, rank_name
from bataille.games.choices import AnySlap, Habit, Order, Pickup, PickupPair, RankSlap, Slapper, Ties
from bataille.games.rules import PRESETS, CorseRules, Rules, WarRules
from bataille.games.variant import VariantRules
from bataille.words.language import Language


def rule_sentences(rules: Rules, words: Language) -> Iterator[str]:
    if isinstance(rules, VariantRules):
        yield words.say("rules.variant", players=rules.seats, name=repr(rules.name))
        if isfunction(rules.function) and rules.function.__doc__:
            yield " ".join(rules.function.__doc__.split())
        return
    yield words.say("rules.game", game=_game(rules, words), preset=rules.name)
    if jokers := rules.deck_in_use.cards.count(JOKER):
        yield words.say(f"rules.jokers_{rules.family}", jokers=jokers)
    yield from _FAMILY_SENTENCES[rules.family](rules, words)


def plain_sentences(rules: Rules, words: Language, *, slapper: bool = True) -> list[str]:
    """The same for a page, whose reader knows the name of no preset and of no slapper model."""
    game, *told = rule_sentences(rules, words)
    if isinstance(rules, CorseRules) and rules.can_slap:
        at = told.index(next(slapper_sentences(rules, words)))
        told[at : at + 1] = [words.say(f"page.slapper_{rules.slapper}")] if slapper else []
    return [game if isinstance(rules, VariantRules) else f"{_game(rules, words)}.", *told]


def _game(rules: Rules, words: Language) -> str:
    return words.say(
        "rules.players_and_deck" if rules.deck else "rules.players",
        game=words.say("rules.beggar" if rules.plain_alike else f"rules.{rules.family}"),
        players=rules.seats,
        cards=len(rules.deck_in_use.cards),
    )


def dealing_sentences(rules: Rules, words: Language) -> Iterator[str]:
    """Say how the deck is dealt, since a figure about a deck holds only for those hand sizes."""
    cards, seats = len(rules.dealing.cards), rules.seats
    yield words.say("rules.hands", sizes=words.listed(rules.dealing.sizes))
    if rules.dealing.aside:
        sizes = ",".join(str(len(range(seat, cards, seats))) for seat in range(seats))
        yield words.say("rules.left_over", cards=rules.dealing.aside, sizes=sizes)


def slapper_sentences(rules: Rules, words: Language) -> Iterator[str]:
    """A verdict on slaps holds only for its slapper model, so even the usual one is always named."""
    if isinstance(rules, CorseRules) and rules.can_slap:
        yield words.say(f"rules.slapper_{rules.slapper}")


def deck_caption(rules: Rules, words: Language) -> list[str]:
    """What a picture of many deals must say, since the options that label it leave out their defaults."""
    return [" ".join(dealing_sentences(rules, words)), *slapper_sentences(rules, words)]


def pickup_sentences(rules: WarRules, words: Language) -> list[str]:
    if rules.ties is Ties.WAR:
        orders = [pickup_in_words(pickup, words) for pickup in rules.pickup]
    else:
        pickups = (rules.pickup_for(seat, rows=1) for seat in range(len(rules.pickup)))
        orders = [pickup_in_words(pickup, words) for pickup in pickups]
    if len(set(orders)) == 1:
        return [words.say("rules.pickup", order=orders[0])]
    return [words.say("rules.own_pickup", seat=seat, order=order) for seat, order in enumerate(orders, 1)]


def pickup_in_words(pickup: Pickup | PickupPair, words: Language) -> str:
    if isinstance(pickup, PickupPair):
        no_war, after_war = (pickup_in_words(order, words) for order in pickup)
        return words.say("rules.pickup_pair", no_war=no_war, after_war=after_war)
    return words.say(f"rules.pickup_{pickup}")


def a_card(name: str, words: Language) -> str:
    """A card with its article, since a bare "2" would read as two cards."""
    if name in ("J", "Q", "K", "A"):
        return words.say(f"play.a_{name}")
    key = "an_eight" if re.match(r"A|8|1[18](?!\d)", name) else "a_queen" if name[0] == "Q" else "a_card"
    return words.say(f"play.{key}", card=words.cards(name))


def slap_in_words(slap: AnySlap, words: Language) -> str:
    if isinstance(slap, RankSlap):
        return words.say("rules.rank", rank=words.cards(rank_name(slap.rank)))
    return words.say(f"rules.{slap}")


def slap_defined(slap: AnySlap, words: Language) -> str:
    """The pattern's name, followed by what makes it unless the name says so."""
    name = slap_in_words(slap, words)
    return name if isinstance(slap, RankSlap) else f"{name} ({words.say(f'rules.about_{slap}')})"


def changes_in_words(rules: Rules, words: Language) -> list[str]:
    """The game, and the rules that differ from its preset's."""
    game, *sentences = rule_sentences(rules, words)
    usual = set(rule_sentences(rules.preset, words)) - set(slapper_sentences(rules, words))
    return [game, *(sentence for sentence in sentences if sentence not in usual)]


def plain_changes(rules: Rules, words: Language, *, slapper: bool) -> list[str]:
    """The same for a page. It names no preset, so it tells what differs from the usual game."""
    game, *sentences = plain_sentences(rules, words, slapper=slapper)
    usual = PRESETS["beggar" if rules.plain_alike else "corse" if rules.has_leader else "bataille"]
    known = set(rule_sentences(usual, words))
    return [game, *(sentence for sentence in sentences if sentence not in known)]


def _war(rules: WarRules, words: Language) -> Iterator[str]:
    if rules.order is not Order.HIGH:
        yield words.say(f"rules.order_{rules.order}")
    if rules.upset:
        low, high = (a_card(rank_name(rank), words) for rank in rules.upset)
        yield words.say("rules.upset", low=low, high=high)
    if rules.ties is Ties.WAR:
        yield words.say("rules.down" if rules.down else "rules.no_down", cards=rules.down)
    else:
        waits = rules.ties is Ties.BACK and Pickup.RESHUFFLE in rules.pickups_used
        yield words.say("rules.ties_back_to_pile" if waits else f"rules.ties_{rules.ties}")
    yield from pickup_sentences(rules, words)
    if rules.ties is Ties.WAR:
        yield words.say(f"rules.short_{rules.short}")


def _corse(rules: CorseRules, words: Language) -> Iterator[str]:
    if rules.usual_demands or not rules.demands:
        yield words.say("rules.demands" if rules.demands else "rules.no_demands")
    else:
        each = (
            words.say("rules.demand", rank=words.cards(rank_name(rank)), cards=n) for rank, n in rules.demands
        )
        yield words.say("rules.own_demands", demands=words.listed(each))
    if rules.usual_demands and JOKER in rules.deck_in_use.cards:
        yield words.say("rules.joker_demands", cards=rules.demand_of[JOKER])
    if rules.demands:
        yield words.say(f"rules.debt_{rules.debt}")
    if not rules.slaps:
        yield words.say("rules.no_slaps")
        return
    yield words.say("rules.slaps", patterns=words.listed(slap_in_words(slap, words) for slap in rules.slaps))
    yield from slapper_sentences(rules, words)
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
