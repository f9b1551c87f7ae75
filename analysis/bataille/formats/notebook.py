"""Positions and results as HTML, which a notebook shows in place of their `repr`."""

from collections.abc import Iterable, Sequence
from html import escape

from bataille.words.language import language

_CARD = (
    '<span style="display:inline-block;min-width:1.3em;margin:1px;padding:2px 3px;text-align:center;'
    'border:1px solid #888;border-radius:4px;background:#fff;color:{colour}">{card}</span>'
)


def deal_as_html(deal: str, names: Sequence[str], facts: Iterable[tuple[str, object]]) -> str:
    """A table with a row of cards for each hand, then a row for each fact that is not None."""
    hands = deal.split("/")
    players = language("en").players(len(hands), names)
    rows = [(player.name, _cards(hand, " " in deal)) for player, hand in zip(players, hands, strict=True)]
    rows += [(label, escape(str(value))) for label, value in facts if value is not None]
    cells = (
        f'<tr><th>{escape(label)}</th><td style="text-align:left">{cell}</td></tr>' for label, cell in rows
    )
    return f"<table>{''.join(cells)}</table>"


def _cards(hand: str, spaced: bool) -> str:
    text = hand.strip(" +.")
    return "".join(
        _CARD.format(card=escape(card), colour="#c00" if card.endswith(("♥", "♦")) else "#000")
        for card in (text.split() if spaced else text)
    )
