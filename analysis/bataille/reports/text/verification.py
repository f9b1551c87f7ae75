"""What `verify` found, told to a person."""

from collections.abc import Iterator

from bataille.explore.check.verification import Unchecked, Verification
from bataille.reports.text.commands import run_command
from bataille.reports.text.result import short_answer
from bataille.words.language import Language


def verification_line(checked: Verification, words: Language) -> str:
    return words.say(
        "check.holds" if checked.holds else "check.false",
        name=checked.name,
        answer=short_answer(checked.result, words.code),
        faults="; ".join(map(words.worded, checked.faults)),
        hands=words.say("check.equal_hands" if checked.equal_hands else "check.unequal_hands"),
        deck=words.say("check.whole_deck" if checked.whole_deck else "check.partial_deck"),
    )


def verification_total(replayed: int, false: int, unread: int, words: Language) -> str:
    total = words.say("check.total", replayed=replayed, false=false)
    return f"{total} {words.say('check.unread', lines=unread)}" if unread else total


def unchecked_lines(unchecked: Unchecked, words: Language) -> Iterator[str]:
    yield words.say("check.only_games", name=unchecked.name)
    if command := run_command(unchecked.settings):
        yield "  " + words.say("check.to_check_the_rest", command=command)
