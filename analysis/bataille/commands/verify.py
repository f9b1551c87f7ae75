"""Replaying stored results with the plain referee."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from bataille.amounts import whole_number
from bataille.cases.case import Case, case_of
from bataille.cases.lines import BadLine, line_named
from bataille.cases.slips import fit_deal, has_whole_deck, is_standard_deck
from bataille.commands.declaring import ENCODING_OF_FILES, Argument, Asked, command
from bataille.commands.terminal import BAD_INPUT, FALSE_CLAIM, expand_wildcards, print_json, tell_error
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_named
from bataille.formats.results import FORMAT, Result, Shown, holds_results, read_result, results_in, text_of
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.referee.judge import without_proofs
from bataille.referee.mesh import mesh_rank
from bataille.referee.ruling import Proof, Verdict
from bataille.referee.trail import Moment, moments
from bataille.runs.answer_files import read_answers, refuse_unused_encoding
from bataille.runs.run_file import is_run_file, stored_results, stored_settings
from bataille.runs.shards import Part
from bataille.telling.command_lines import run_command
from bataille.telling.result import short_answer
from bataille.words.language import Language, language, message

_CLAIMS = "hash", "verdict", "winner", "turns", "cards", "cycle", "count"

Claims = str | os.PathLike[str] | Result


@dataclass(frozen=True)
class Verification(Shown):
    name: str
    """Where the claim stood: a line of a file, or a name in the catalogue or in a run file."""
    result: Result
    """What the referee finds."""
    faults: tuple[str, ...]
    """Each false claim, in words."""
    equal_hands: bool
    """Whether the hands have the sizes that dealing gives, with seat 1 leading."""
    whole_deck: bool
    """Whether the cards are the deck that the rules state or, if they state none, a standard one."""

    @property
    def holds(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "name": self.name,
            "holds": self.holds,
            "faults": list(self.faults),
            "equal_hands": self.equal_hands,
            "whole_deck": self.whole_deck,
            "result": self.result.to_json(),
        }

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        yield words.say(
            "check.holds" if self.holds else "check.false",
            name=self.name,
            answer=short_answer(self.result, lang),
            faults="; ".join(map(words.worded, self.faults)),
            hands=words.say("check.equal_hands" if self.equal_hands else "check.unequal_hands"),
            deck=words.say("check.whole_deck" if self.whole_deck else "check.partial_deck"),
        )


@dataclass(frozen=True)
class Unchecked(Shown):
    """A notice that an answer has totals or other claims that only running its command again can check."""

    name: str
    settings: dict[str, Any]

    def _lines(self, lang: str) -> Iterator[str]:
        yield language(lang).say("check.only_games", name=self.name)
        if command := run_command(self.settings):
            yield "  " + language(lang).say("check.to_check_the_rest", command=command)


Finding = Verification | Unchecked | BadLine


class Verifications(Shown, tuple[Verification | BadLine, ...]):
    _findings: list[Finding]
    """The tuple's items, plus the `Unchecked` notices, which appear only in the text."""

    def _lines(self, lang: str) -> Iterator[str]:
        words, holds = language(lang), [each.holds for each in self if isinstance(each, Verification)]
        for item in self._findings:
            yield words.worded(str(item)) if isinstance(item, BadLine) else text_of(item, lang)
        yield _total(len(holds), holds.count(False), len(self) - len(holds), words)


def verify(
    results: Claims | Iterable[Claims], *, encoding: str | None = None
) -> tuple[Verification | BadLine, ...]:
    """Replay stored results with the plain referee: a file, a run file, an `@name`, a result or several.

    Of a census or a search, only the games are replayed. Its totals and its other claims are not checked.
    """
    findings = list(verifications(results, encoding))
    answer = Verifications(item for item in findings if not isinstance(item, Unchecked))
    answer._findings = findings
    return answer


def verifications(results: Claims | Iterable[Claims], encoding: str | None = None) -> Iterator[Finding]:
    """Yield what `verify` finds, one by one. With several inputs, each finding names its file."""
    listed = list(results) if isinstance(results, Iterable) and not isinstance(results, str) else [results]
    files = (each for each in listed if isinstance(each, str | os.PathLike) and not str(each).startswith("@"))
    refuse_unused_encoding(encoding, map(Path, files))
    for place, claims in enumerate(listed, start=1):
        if isinstance(claims, Result):
            yield verified(message("check.result", place=str(place)), claims.to_json(), claims.rules)
        elif isinstance(claims, str) and claims.startswith("@"):
            yield verified(claims, entry_named(claims).result.to_json())
        elif isinstance(claims, str | os.PathLike):
            found = verify_file(Path(claims), encoding)
            yield from found if len(listed) == 1 else (_within(os.fspath(claims), item) for item in found)
        else:
            raise BatailleError(message("check.not_results", given=type(claims).__name__))


def _within(file: str, item: Finding) -> Finding:
    if isinstance(item, BadLine):
        return replace(item, file=file)
    return replace(item, name=message("check.within", whole=file, part=item.name))


def verify_file(path: Path, encoding: str | None = None) -> Iterator[Finding]:
    """Verify a run file, or a file of results or of the answers that hold them."""
    empty = True
    for item in _from_run_file(path) if is_run_file(path) else _from_json(path, encoding):
        empty = empty and isinstance(item, Unchecked)
        yield item
    if empty:
        raise BatailleError(message("check.nothing_to_verify", path=path))


def _from_run_file(path: Path) -> Iterator[Verification | Unchecked]:
    yield from (verified(name, written) for name, written in stored_results(path).items())
    yield Unchecked(message("check.the_run"), stored_settings(path))


def _from_json(path: Path, encoding: str | None) -> Iterator[Finding]:
    for item in read_answers(path, encoding):
        if isinstance(item, BadLine):
            yield item
            continue
        number, answer = item
        name = line_named(number)
        try:
            for place, written in results_in(answer):
                yield verified(message("check.within", whole=name, part=place) if place else name, written)
            if holds_results(answer):
                yield Unchecked(name, _settings_of(answer))
        except BatailleError as error:
            yield BadLine(number, error.message)


def _settings_of(answer: dict[str, Any]) -> dict[str, Any]:
    """The settings of the run that gave this answer, in the form in which a run file keeps them."""
    if answer.get("shard"):
        try:
            part = Part.from_json(answer["shard"], "")
        except BatailleError:
            return {}
        return part.settings | {"shard": str(part.shard)}
    if "longest" in answer:
        return answer | {
            "command": "census",
            "all": answer.get("seed") is None,
            "turns": answer.get("limit_turns"),
        }
    # A search's JSON has `max_turns` only inside its results. The caller has already validated those.
    budgets = (written["limits"].get("max_turns") for _, written in results_in(answer))
    command = "search" if "by" in answer else "endless"
    return answer | {"command": command, "all": answer.get("all_deals"), "max_turns": next(budgets, None)}


def verified(name: str, written: Any, rules: Rules | None = None) -> Verification:
    """Replay one result. Pass `rules` for one in memory, since JSON cannot hold a variant's function."""
    stored = replace(read_result(written), rules=rules) if rules else read_result(written)
    case = case_of(stored)
    deal, rules = case.deal, case.rules
    faults = []
    try:
        case = case._replace(rules=fit_deal(deal, rules)[0])
    except BatailleError as error:
        if len(deal.hands) != rules.seats:
            raise
        faults.append(error.message)
    ruling = case.ruling()
    if stored.verdict is Verdict.UNDECIDED:
        # "Undecided" claims only no end and no repeat within the budget, so a proof does not refute it.
        ruling = without_proofs(deal, case.rules, case.limits, ruling)
    result = case.result(ruling)
    if stored.proof not in (None, ruling.mesh) and not _mesh_holds(stored.proof, case):
        faults.append(message("answer.false_proof", proof=json.dumps(written["proof"])))
    if stored.verdict is Verdict.ENDLESS and not (stored.cycle or stored.proof):
        faults.append(message("check.no_proof"))
    found = result.to_json()
    for claim in (*_CLAIMS, "final") if stored.with_final else _CLAIMS:
        said, true = (_spelled(fields[claim]) for fields in (written, found))
        if said != true:
            faults.append(message("check.false_field", field=claim, said=said, true=true))
    if rules.random and case.seed is None:
        faults.append(message("check.no_seed"))
    elif not rules.random and case.seed is not None and rules.dealing.shuffled(case.seed) != deal:
        faults.append(message("check.other_seed", seed=str(case.seed)))
    equal_hands = deal.sizes == case.rules.even_hands(len(deal.cards)) and not deal.leader
    whole_deck = (has_whole_deck if rules.deck else is_standard_deck)(deal, case.rules)
    return Verification(name, result, tuple(faults), equal_hands, whole_deck)


def _spelled(claim: object) -> str:
    """A claim as JSON text, for comparing. `true` then differs from 1, but 3.0 is written as 3."""
    return re.sub(r"\.0(?=[,\]}]|$)", "", json.dumps(claim, sort_keys=True))


def _mesh_holds(proof: Proof | None, case: Case) -> bool:
    """Whether the hands mesh at the proof's turn. That need not be the first such turn, as a mesh lasts."""
    rules = case.rules
    if not proof or proof.kind != "mesh" or not isinstance(rules, WarRules) or rules.random:
        return False
    turns = whole_number("proof.turn", proof.turn, 0, case.limits.max_turns)
    then = next(islice(moments(game_for(rules), Moment(0, 0, case.deal)), turns, None), None)
    return then is not None and mesh_rank(then.state, rules) == proof.rank


def _total(replayed: int, false: int, unread: int, words: Language) -> str:
    total = words.say("check.total", replayed=replayed, false=false)
    return f"{total} {words.say('check.unread', lines=unread)}" if unread else total


@command(
    verify,
    results=Argument(
        "FILE...", "JSON that holds results, a run file, or @name. - is standard input.", many=True
    ),
    encoding=ENCODING_OF_FILES,
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Replay stored results with the plain referee, and fail on any false claim."""
    replayed = false = unread = 0
    for item in verifications(expand_wildcards(asked.pop("results")), **asked):
        if isinstance(item, BadLine):
            unread += 1
            tell_error(str(item))
        elif isinstance(item, Unchecked):
            print(text_of(item, lang), file=sys.stderr if json else sys.stdout)
        else:
            replayed, false = replayed + 1, false + (not item.holds)
            if json:
                print_json(item.to_json())
            else:
                print(text_of(item, lang))
    if not json:
        print(_total(replayed, false, unread, language(lang)))
    sys.exit(FALSE_CLAIM if false else BAD_INPUT if unread else 0)
