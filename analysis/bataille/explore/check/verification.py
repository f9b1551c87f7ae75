"""Replaying stored results with the plain referee."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from bataille.amounts import whole_number
from bataille.cases.case import Case, case_of
from bataille.cases.lines import BadLine, line_named
from bataille.cases.slips import fit_deal, has_whole_deck, is_standard_deck
from bataille.errors import BatailleError
from bataille.formats.results import FORMAT, Result, holds_results, read_result, results_in
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.referee.count import without_proofs
from bataille.referee.mesh import mesh_rank
from bataille.referee.ruling import Proof, Verdict
from bataille.referee.trail import Moment, moments
from bataille.runs.answer_files import read_answers
from bataille.runs.run_file import is_run_file, stored_results, stored_settings
from bataille.runs.shards import Part
from bataille.words.language import message

_CLAIMS = "hash", "verdict", "winner", "turns", "cards", "cycle", "count"


@dataclass(frozen=True)
class Verification:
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


@dataclass(frozen=True)
class Unchecked:
    """An answer that claims more than its games, such as totals, which only doing the run again checks."""

    name: str
    settings: dict[str, Any]


def verified(name: str, written: Any, rules: Rules | None = None) -> Verification:
    """`rules` are those of a result in memory: JSON cannot hold a variant's function."""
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
        # That claims only that the game neither ends nor repeats within its budget, whatever proof exists.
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
    """Claims are compared as text, so that `true` is not 1. A data frame's 3.0 for 3 is no fault."""
    return re.sub(r"\.0(?=[,\]}]|$)", "", json.dumps(claim, sort_keys=True))


def _mesh_holds(proof: Proof | None, case: Case) -> bool:
    """A mesh lasts, so a proof may name a later turn than the first."""
    rules = case.rules
    if not proof or proof.kind != "mesh" or not isinstance(rules, WarRules) or rules.random:
        return False
    turns = whole_number("proof.turn", proof.turn, 0, case.limits.max_turns)
    then = next(islice(moments(game_for(rules), Moment(0, 0, case.deal)), turns, None), None)
    return then is not None and mesh_rank(then.state, rules) == proof.rank


def verify_file(path: Path, encoding: str | None = None) -> Iterator[Verification | Unchecked | BadLine]:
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


def _from_json(path: Path, encoding: str | None) -> Iterator[Verification | Unchecked | BadLine]:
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
        return answer | {"command": "census", "all": answer.get("seed") is None}
    # A search states its budget of turns only in its games, which have all been read by now.
    budgets = (written["limits"].get("max_turns") for _, written in results_in(answer))
    command = "search" if "by" in answer else "endless"
    return answer | {"command": command, "all": answer.get("all_deals"), "max_turns": next(budgets, None)}
