"""The package's errors and warnings, for somebody who has no command line."""

import re

from bataille.words.language import Language

_OWN_SENTENCES = {
    "notation.one_hand": "app.one_hand",
    "notation.blank_hand": "app.blank_hand",
    "notation.dash_needs_beggar": "app.needs_beggar",
    "notation.no_leader": "app.needs_beggar",
    "notation.several_deals": "app.several_deals",
    "catalogue.unknown": "app.unknown_deal",
}
_FLAG = re.compile(r"(?<!\S)--[a-z]{3}")


def in_plain_words(cause: str, words: Language) -> str:
    """One whole sentence. Advice that needs a flag is cut off, along with the clause that holds it."""
    key = _OWN_SENTENCES.get(getattr(cause, "key", ""))
    told = words.say(key) if key else words.worded(cause)
    if flag := _FLAG.search(told):
        clauses = re.match(r"(.*)[:;] ", told[: flag.start()])
        told = clauses[1].rstrip() if clauses else words.say("app.unread_deal")
    return told[0].upper() + told[1:] + ("" if told.endswith((".", "?")) else ".")
