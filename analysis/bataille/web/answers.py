"""The one function that the page talks to, whether through the local server or in the browser's worker."""

import json
import re
from collections.abc import Generator, Iterator
from time import monotonic

from bataille.errors import BatailleError
from bataille.web.table import MistakeError, Question, Reply, one_of, unreadable
from bataille.words.language import LANGUAGES, Language, language

MOST_BYTES = 32 * 1024
MOST_SECONDS = 90
"""No further step of an answer is begun after this long."""
_OWN_SENTENCES = {
    "notation.one_hand": "app.one_hand",
    "notation.blank_hand": "app.blank_hand",
    "notation.dash_needs_beggar": "app.needs_beggar",
    "notation.no_leader": "app.needs_beggar",
    "notation.no_court": "app.no_court",
    "notation.no_demander": "app.no_court",
    "notation.several_deals": "app.several_deals",
    "catalogue.unknown": "app.unknown_deal",
}
_FLAG = re.compile(r"(?<!\S)--[a-z]{3}")


def answer(request: str) -> Generator[str, None, None]:
    """Replies to a question, all in JSON. Each follows a short spell of work, so the caller may give up."""
    words, deadline = language("en"), monotonic() + MOST_SECONDS
    try:
        question = _question(request)
        words = language(one_of(question, "lang", tuple(LANGUAGES)))
        for reply in _replies(question):
            if warnings := reply.get("warnings"):
                reply["warnings"] = [in_plain_words(each, words, "app.check_cards") for each in warnings]
            yield json.dumps(reply)
            if monotonic() > deadline:
                yield json.dumps({"warnings": [words.say("app.out_of_time")], "settled": True})
                return
    except BatailleError as error:
        where = error.where if isinstance(error, MistakeError) else "answer"
        text = in_plain_words(error.message, words, "app.unread_deal")
        yield json.dumps({"mistake": {"where": where, "text": text}})


def in_plain_words(cause: str, words: Language, otherwise: str) -> str:
    """An error or a warning as a whole sentence, for somebody who has no command line.

    It stops before the clause that names a flag. If that is the first, `otherwise` is the key to say.
    """
    key = _OWN_SENTENCES.get(getattr(cause, "key", ""))
    told = words.say(key) if key else words.worded(cause)
    if flag := _FLAG.search(told):
        clauses = re.match(r"(.*)[:;] ", told[: flag.start()])
        told = clauses[1].rstrip() if clauses else words.say(otherwise)
    return told[0].upper() + told[1:] + ("" if told.endswith((".", "?")) else ".")


def _question(request: str) -> Question:
    try:
        question = json.loads(request) if len(request) <= MOST_BYTES else None
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        raise unreadable("JSON")
    return question


def _replies(question: Question) -> Iterator[Reply]:
    """Only the screen that is asked is imported, because importing is slow in a browser."""
    match one_of(question, "ask", ("odds", "deal", "shuffle", "order")):
        case "odds":
            from bataille.web.our_game import our_game as screen
        case "deal":
            from bataille.web.one_deal import exact_deal as screen
        case "shuffle":
            from bataille.web.one_deal import shuffle as screen
        case _:
            from bataille.web.to_order import deal_to_order as screen
    return screen(question)
