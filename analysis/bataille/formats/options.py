"""From rule options, as typed on a command line or passed in Python, to rules that fit together."""

import logging
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypedDict

from bataille.amounts import whole_number
from bataille.cards.card import ACE, JOKER
from bataille.cards.deck import NAMED_DECKS, Deck, deck_of
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.errors import BatailleError
from bataille.games.rules import DEFAULT_PRESET, OPTIONS, PRESETS, Rules
from bataille.games.snapshot import digest_of
from bataille.games.variant import TableRules, VariantRules
from bataille.notation.reading import read_cards
from bataille.words.language import message


class RuleOptions(TypedDict, total=False):
    """The settings that override a preset. A list may also be a text with commas."""

    # Type checkers cannot read the declarations in `games.rules`, so a test holds this list to them.
    players: int | None
    deck: str | int | None
    hands: str | Sequence[int] | None
    jokers: int | None
    down: int | None
    pickup: str | Sequence[str] | None
    short: str | None
    order: str | None
    upset: str | Sequence[str | int] | None
    ties: str | None
    slaps: str | Sequence[str] | None
    slapper: str | None
    debt: str | None
    burn: int | None
    demands: str | Mapping[str, int] | Mapping[int, int] | None
    reaction: str | float | Sequence[float] | None
    spread: str | float | Sequence[float] | None
    miss: str | float | Sequence[float] | None
    wrong: str | float | Sequence[float] | None
    habit: str | Sequence[str] | None


def make_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """A preset, or earlier rules, with every option that is not None applied."""
    given = {name: value for name, value in options.items() if value is not None}
    if unknown := given.keys() - OPTIONS:
        raise BatailleError(message("options.unknown", name=repr(min(unknown))))
    made = rules if isinstance(rules, Rules) else _preset(DEFAULT_PRESET if rules is None else rules)
    if foreign := [name for name in given if name not in made.options()]:
        family = "variant" if isinstance(made, VariantRules) else made.family
        raise BatailleError(message(f"options.not_{family}", name=foreign[0], preset=made.name))
    read = {name: OPTIONS[name].kind.read(f"--{name}", given[name]) for name in given}
    deck = read.get("deck", made.deck)
    return _fitted(made, id(made), deck and deck.name, **read)


@lru_cache(maxsize=256)
def _fitted(rules: Rules, _identity: int, deck_name: str | None, /, **given: Any) -> Rules:
    """Cached for a loop of calls. Equal rules or decks may differ in name, so the key tells them apart."""
    made = _seated(_with_needs_met(replace(rules, **given), given))
    if deck_name is not None and not given.keys().isdisjoint(("deck", "demands", "slaps")):
        made = replace(made, deck=_read_deck(deck_name, made))
    _check_sizes(made)
    made.check(made.deck_in_use.cards if made.deck else None)
    return made


def chosen_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """Make the rules that the user chose, and warn of an option that will not do what they meant."""
    made = make_rules(rules, options)
    if options.get("slapper") is not None and not made.can_slap:
        _warn_once("notation.idle_slapper")
    if options.get("deck") is not None and made.deck and ACE in made.demand_of and 1 not in made.demand_of:
        ranks = set(made.deck.cards)
        if ranks == set(range(1, len(ranks) + 1)) and ACE not in ranks:
            _warn_once("notation.deck_without_aces", deck=made.deck.name, ranks=len(ranks))
    return made


@cache
def _warn_once(key: str, **values: object) -> None:
    """Each warning is logged once, since a command such as `--vary` makes its rules many times."""
    logging.getLogger("bataille").warning(message(key, **values))


def dealt_rules(rules: Rules) -> Rules:
    """The rules with the players, deck and hand sizes of a fresh deal spelled out."""
    if isinstance(rules, TableRules) and rules.function:
        # A list or an object that the function reads may have changed since, which a run file must see.
        rules = replace(rules, digest=digest_of(rules.function))
    deck = Deck(rules.deck_in_use.name, ())
    return _fitted(rules, id(rules), deck.name, deck=deck, hands=rules.dealing.sizes)


def applies(name: str, rules: Rules) -> bool:
    """Whether an option of the rules' family means anything beside their other settings."""
    needs = OPTIONS[name].needs
    return not needs or getattr(rules, needs[0]) == needs[1]


def _preset(name: object) -> Rules:
    if callable(name):
        raise BatailleError(message("options.function"))
    spelled = str(name).strip().lower()
    if (preset := PRESETS.get(DEFAULT_PRESET if spelled == "war" else spelled)) is None:
        listed = ", ".join(PRESETS)
        raise BatailleError(message("options.choice", option="--rules", choices=listed, given=repr(name)))
    return preset


def _read_deck(text: str, rules: Rules) -> Deck:
    """A deck by its size, as ranks x copies, or with its cards written out."""
    if text in NAMED_DECKS:
        return NAMED_DECKS[text]
    if grid := re.fullmatch(r"([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})", text):
        ranks, copies = int(grid[1]), int(grid[2])
        _check_deck_size(ranks * copies)
        if ranks < min(rules.demand_of, default=0):
            raise BatailleError(message("options.deck_without_courts", deck=text))
        return deck_of(f"{ranks}x{copies}", range(1, ranks + 1), copies)
    if re.fullmatch("[1-9][0-9]{0,2}", text):
        raise BatailleError(message("options.deck_unknown", given=repr(text)))
    try:
        cards = read_cards(text, rules)
    except BatailleError as error:
        raise BatailleError(message("options.deck_unread", cause=error.message)) from None
    _check_deck_size(len(cards))
    return deck_of(text, map(int, cards))


def _check_deck_size(cards: int) -> None:
    if not 2 <= cards <= MAX_CARDS:
        raise BatailleError(message("options.deck_size", cards=cards, most=MAX_CARDS))


def _with_needs_met(rules: Rules, given: Mapping[str, object]) -> Rules:
    """Refuse an option that would be ignored, and reset one that the new settings have made idle."""
    idle = {name: option.needs for name, option in rules.options().items() if not applies(name, rules)}
    for name, needs in idle.items():
        if needs and name in given:
            raise BatailleError(message("options.needs", name=name, other=needs[0], value=needs[1]))
    return replace(rules, **{name: getattr(rules.preset, name) for name in idle})


def _seated(rules: Rules) -> Rules:
    """Take the number of players from the lists that have a value for each, and check that they agree."""
    lists = {name: getattr(rules, name) or () for name, each in rules.options().items() if each.kind.by_seat}
    players = rules.players
    for name, values in lists.items():
        if len(values) > 1:
            players = players or whole_number(
                message("options.seats", name=name), len(values), 2, MAX_PLAYERS
            )
            if len(values) != players:
                raise BatailleError(
                    message("options.by_seat", name=name, values=len(values), players=players)
                )
    # The reflexes make up one profile for each player, so their lists are kept equally long.
    profile = {name: values for name, values in lists.items() if OPTIONS[name].needs}
    longest = max(map(len, profile.values()), default=1)
    evened: dict[str, Any] = {name: values * (longest // len(values)) for name, values in profile.items()}
    return replace(rules, players=players, **evened)


def _check_sizes(rules: Rules) -> None:
    dealing = rules.dealing
    cards, dealt = len(dealing.cards), sum(dealing.sizes)
    if cards > MAX_CARDS:
        raise BatailleError(message("options.many_jokers", cards=cards, most=MAX_CARDS))
    if rules.jokers and rules.deck and JOKER in rules.deck.cards:
        raise BatailleError(message("options.jokers_twice", deck=rules.deck.name))
    if cards < rules.seats:
        raise BatailleError(message("options.few_cards", players=rules.seats, cards=cards))
    if dealing.aside < 0:
        raise BatailleError(message("options.overdealt", dealt=dealt, cards=cards))
    if dealing.aside and rules.deals_every_card:
        raise BatailleError(message("options.underdealt", dealt=dealt, cards=cards))


def write_rules(rules: Rules) -> dict[str, Any]:
    """The settings, as JSON values that `read_rules` accepts."""
    written: dict[str, Any] = {"name": rules.name}
    if isinstance(rules, VariantRules):
        written["variant"] = True
    if isinstance(rules, TableRules):
        written["digest"] = rules.digest
    for name, option in rules.options().items():
        # Leave out defaults, so that a new option does not change older results.
        is_default = getattr(rules, name) == getattr(type(rules), name) == getattr(rules.preset, name)
        if applies(name, rules) and (option.always_written or not is_default):
            written[name] = _written(name, rules)
    return written


def read_rules(written: object) -> Rules:
    if isinstance(written, str):
        return make_rules(written, {})
    if not isinstance(written, dict) or "name" not in written:
        raise BatailleError(message("options.no_name"))
    options = dict(written)
    name = str(options.pop("name"))
    if not options.pop("variant", False):
        return make_rules(name, options)
    digest = options.pop("digest", None)
    return make_rules(
        TableRules(name=name, digest=str(digest)) if digest else VariantRules(name=name), options
    )


def changed_options(rules: Rules, exact: bool = False) -> dict[str, str]:
    """The options that turn the preset into these rules. Only `exact` lists the usual deck and hands."""
    usual = replace(rules.preset, players=2)
    if not exact:
        deck, hands = replace(rules, deck=None).deck_in_use, replace(rules, hands=None).dealing.sizes
        usual = replace(usual, deck=deck, hands=hands)
    return {
        name: as_typed(value)
        for name, value in write_rules(rules).items()
        if name in OPTIONS and value not in (None, _written(name, usual))
    }


def write_flags(rules: Rules, exact: bool = False) -> list[str]:
    flags = [] if rules.name == DEFAULT_PRESET else ["--rules", rules.name]
    for name, text in changed_options(rules, exact).items():
        flags += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return flags


def rules_label(rules: Rules, exact: bool = False) -> str:
    flags = write_flags(rules, exact)
    return shlex.join(flags[1:] if "--rules" in flags else [rules.name, *flags])


def read_rules_label(label: str) -> Rules:
    flags = ["--rules", *shlex.split(label)]
    words = [part for flag in flags for part in (flag.split("=", 1) if flag.startswith("--") else [flag])]
    options = {flag.removeprefix("--"): text for flag, text in zip(words[::2], words[1::2], strict=True)}
    preset = options.pop("rules", None)
    return make_rules(preset, {name: typed_value(name, text) for name, text in options.items()})


def typed_value(name: str, text: str) -> object:
    """An option's text as the command line would parse it. The digits of a deck stay text."""
    takes_a_number = name in OPTIONS and OPTIONS[name].kind.typed is int
    return int(text) if takes_a_number and text.isdecimal() else text


def as_typed(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        return ",".join(map(str, value)) or "none"
    return "none" if value is None else str(value).strip()


def _written(name: str, rules: Rules) -> Any:
    value = getattr(rules, name)
    return None if value is None else OPTIONS[name].kind.write(value)
