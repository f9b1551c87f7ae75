"""The files of the page, which are the same from the local server as in a static site."""

import json
from collections import Counter
from html import escape
from importlib.resources import files
from typing import Any, Literal

from bataille.cards.card import JOKER, face_of
from bataille.cases.case import case_of
from bataille.formats.catalogue import entry_named
from bataille.notation.names import MAX_NAME
from bataille.telling.commentary.replay import FACELESS, card_namer
from bataille.telling.pages.rendering import unbreakable
from bataille.telling.pictures.cards import SHAPES, card_face, with_suits
from bataille.web.answers import MOST_BYTES
from bataille.web.table import (
    COUNTED_RANKS,
    HEAD_STARTS,
    HOUSE_RULES,
    KEY_CARDS,
    LIMITS,
    MOST_PLAYERS,
    PACES,
    PACKS,
    pad_key,
    table_of,
)
from bataille.web.to_order import LENGTHS, MOST_SEED
from bataille.words.language import LANGUAGES, Language, sentences

FAMOUS_DEALS = (
    *("casella-2024", "bataille-endless", "smallest-endless", "mesh-endless"),
    *("bataille-three-players-endless", "corse-no-slap-endless", "corse-layer-endless", "zanotto-2017"),
    *("spivey-2010", "nessler-2022", "paulhus-1999", "courbet-natural-52", "longest-bataille"),
)
CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_PICTURED = [rank + suit for rank in "2479JKA" for suit in "♠♥♦♣"]
"""The cards in the page's own small pictures."""


def page_files(engine: Literal["server", "worker"]) -> dict[str, bytes]:
    """By name. They all lie in one folder."""
    templates = files("bataille.telling.pages") / "templates"
    found = [*(files(__package__) / "page").iterdir(), templates / "stepper.js", templates / "stepper.css"]
    page = {
        file.name: file.read_bytes() for file in found if file.name.endswith((".html", ".css", ".js", ".svg"))
    }
    page["index.html"] = page["index.html"].replace(b"<!-- trouble -->", _trouble().encode())
    return page | {"setup.json": json.dumps(_setup() | {"engine": engine}, ensure_ascii=False).encode()}


def _trouble() -> str:
    """What the page shows if its scripts never run, which is before it knows the reader's language."""
    return "\n".join(
        f'<p class="{key}" lang="{code}">{escape(unbreakable(words.say(f"app.{key}"), words))}</p>'
        for code, words in LANGUAGES.items()
        for key in ("not_loaded", "from_a_file")
    )


def _setup() -> dict[str, Any]:
    """All that the form needs before the engine is up. `page/types.d.ts` describes it."""
    games: dict[str, Any] = {
        game: {"key": pad_key(key), "packs": [_pack(game, pack) for pack in PACKS]}
        for game, key in KEY_CARDS.items()
    }
    famous = [_famous(name) for name in FAMOUS_DEALS]
    cards = {key for game in games.values() for pack in game["packs"] for key, _ in pack["keys"]}
    cards |= {*_PICTURED, *(card for deal in famous for card in deal["cards"])}
    return {
        "languages": {code: _in_language(words, sorted(cards)) for code, words in LANGUAGES.items()},
        "shapes": SHAPES,
        "games": games,
        "rules": {name: rule._asdict() for name, rule in HOUSE_RULES.items()},
        "paces": PACES,
        "limits": LIMITS,
        "counted": list(COUNTED_RANKS),
        "head_starts": list(HEAD_STARTS),
        "lengths": LENGTHS,
        "famous": famous,
        # A character may take six bytes in JSON, and the rest of the question needs room too.
        "most": {"players": MOST_PLAYERS, "name": MAX_NAME, "seed": MOST_SEED, "text": MOST_BYTES // 8},
    }


def _pack(game: str, pack: str) -> dict[str, Any]:
    table = table_of({"game": game, "pack": pack}, with_chance=True)
    cards = table.dealt().dealing.cards
    no_jokers = tuple(card for card in cards if card != JOKER)
    best = {
        f"{name} {value}": each.dealt().key_card(no_jokers) for name, value, each in table.single_changes()
    }
    return {
        "name": pack,
        "keys": list(Counter(map(pad_key, cards)).items()),
        "alike": {pad_key(face_of(card)): pad_key(card) for card in cards if face_of(card) != card},
        "counted": {rule: pad_key(rank) for rule, rank in best.items() if rank and rank != KEY_CARDS[game]},
    }


def _famous(name: str) -> dict[str, Any]:
    result = entry_named(name).result
    case = with_suits(case_of(result))
    # Of the first hand, the cards that have something to show.
    shown = [card for card in map(card_namer(case), case.deal.hands[0]) if card != FACELESS][:3]
    return {"name": name, "cards": shown, "turns": None if result.cycle else result.turns}


def _in_language(words: Language, cards: list[str]) -> dict[str, Any]:
    titles = sentences(words.code, "catalogue")
    said = {f"title {name}": titles[name] for name in FAMOUS_DEALS if name in titles}
    said |= sentences(words.code, "app_page")
    return {
        "words": {key: unbreakable(text, words) for key, text in said.items()},
        "letters": {card: words.cards(card) for card in cards},
        "faces": {card: card_face(FACELESS if card == "-" else card, words) for card in cards},
    }
