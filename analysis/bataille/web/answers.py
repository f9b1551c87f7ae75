"""The one function that the page talks to, whether through the local server or in the browser's worker."""

import json
from collections.abc import Generator, Iterator
from time import monotonic

from bataille.errors import BatailleError
from bataille.web.mistakes import in_plain_words
from bataille.web.table import MistakeError, Question, Reply, one_of, unreadable
from bataille.words.language import LANGUAGES, language

MOST_BYTES = 32 * 1024
MOST_SECONDS = 90
"""No further step of an answer is begun after this long."""


def answer(request: str) -> Generator[str, None, None]:
    """Replies to a question, all in JSON. Each follows a short spell of work, so the caller may give up."""
    words, deadline = language("en"), monotonic() + MOST_SECONDS
    try:
        question = _question(request)
        words = language(one_of(question, "lang", tuple(LANGUAGES)))
        for reply in _replies(question):
            yield json.dumps(reply)
            if monotonic() > deadline:
                yield json.dumps({"warnings": [words.say("app.out_of_time")], "settled": True})
                return
    except BatailleError as error:
        where = error.where if isinstance(error, MistakeError) else "answer"
        yield json.dumps({"mistake": {"where": where, "text": in_plain_words(error.message, words)}})


def _question(request: str) -> Question:
    try:
        question = json.loads(request) if len(request) <= MOST_BYTES else None
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        raise unreadable("JSON")
    return question


def _replies(question: Question) -> Iterator[Reply]:
    """A browser compiles each module that it imports, so a screen loads only its own."""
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
