"""Deals that take several lines because they are labelled, or because a bracket stays open."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from bataille.cases.case_maker import CaseMaker
from bataille.cases.forms.found import FileDeal, Lines, deal_over, is_whole_deal
from bataille.cases.forms.json_values import OBJECT
from bataille.cases.forms.titles import is_title, mostly_cards
from bataille.cases.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.notation.labels import MARK, PLAYER_LABEL, RESULT_LABEL, labelled_parts, seats_of
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import cards_in_any_spelling, tokens_of
from bataille.words.language import message

_MOST_IN_BRACKETS = 1000


def closing_brackets(lines: Lines) -> Lines:
    """Join the lines of a list that is spread over several. If it is never closed, they stay apart."""
    held: list[Line] = []
    depth = 0
    for line in lines:
        if isinstance(line, BadLine) or "/" in line.text or "|" in line.text or len(held) > _MOST_IN_BRACKETS:
            yield from held
            yield line
            held, depth = [], 0
        elif not held and (
            (OBJECT.match(line.text) and line.text.strip() != "{") or PLAYER_LABEL.search(line.text)
        ):
            yield line
        else:
            held.append(line)
            text = line.bare
            depth += sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
            if depth <= 0:
                yield held[0]._replace(text="\n".join(each.bare for each in held)) if held[1:] else line
                held, depth = [], 0
    yield from held


def without_results(lines: Lines) -> Lines:
    """Drop a line such as `Winner: 2` that follows the players, and leave a warning on the line above."""
    held: Line | None = None
    above = 0
    players = set()
    for line in lines:
        label = RESULT_LABEL.search(line.bare) if isinstance(line, Line) and MARK.search(line.text) else None
        if isinstance(line, Line) and label and label[1] not in players and not OBJECT.match(line.text):
            before, after = line.bare[: label.start()], line.bare[label.end() :].strip()
            labels = RESULT_LABEL.findall(line.bare, label.start())
            warnings = tuple(message("files.result_skipped", label=repr(each)) for each in labels)
            # After a blank line, a hand under such a label starts the next deal.
            is_a_hand = line.after_blank and not after.isdecimal() and cards_in_any_spelling(after) > 1
            if re.search(r"\w", before):
                only_results = len(MARK.findall(after)) < len(labels)
                if only_results and (is_whole_deal(before) or (above and MARK.search(before))):
                    line = line._replace(text=before.rstrip(" ,;/|("), warnings=warnings)
            elif held and (above > 1 or is_whole_deal(held.bare)) and after and not is_a_hand:
                held = held._replace(warnings=held.warnings + warnings)
                continue
            elif cards_in_any_spelling(after) and not after.isdecimal():
                players.add(label[1])
        if held:
            yield held
        if isinstance(line, BadLine):
            yield line
        held = line if isinstance(line, Line) else None
        above += bool(held and not held.text.endswith(":"))
    if held:
        yield held


@dataclass
class _Block:
    """The lines of one labelled deal."""

    by_player: bool
    """Whether it began with `Player 1:`, which then begins each deal."""
    lines: list[Line] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    size: int = 0
    """The characters so far. A block that passes the limit is refused."""

    def add(self, line: Line) -> None:
        if self.size <= MAX_LINE:
            self.lines.append(line._replace(text=line.bare or line.text))
            self.labels += _labels(line)
        self.size += len(line.text) + 1

    def takes(self, line: Line, players: int | None) -> bool:
        if self.by_player:
            label = PLAYER_LABEL.search(line.bare) if not OBJECT.match(line.text) else None
            return int(label[1]) != 1 if label else not re.search("[/|@{]", line.bare)
        if OBJECT.match(line.text):
            return False
        if is_whole_deal(line.bare):
            return len(self.lines) == 1 and _is_bare_label(self.lines[0])
        if not (labels := _labels(line)):
            return not (line.after_blank and is_title(line.bare))
        hands = len(self.labels) - self._has_heading
        if labels[0] in self.labels or (hands == players and not _is_setting(self.lines[0])):
            return False
        # A blank line ends the deal, unless one stands between its hands too.
        return not line.after_blank or hands < 2 or any(each.after_blank for each in self.lines[1:])

    def heading_of_the_next(self, line: Line) -> list[Line]:
        """A label with no cards, just above another, names the next deal."""
        is_heading = not self.by_player and len(self.lines) > 1 and _is_bare_label(self.lines[-1])
        return [self.lines.pop()] if is_heading and _labels(line) else []

    @property
    def _has_heading(self) -> bool:
        return len(self.lines) > 1 and _is_bare_label(self.lines[0]) and bool(_labels(self.lines[1]))

    def read(self, following: Line | None, maker: CaseMaker) -> Iterator[Line | FileDeal | BadLine]:
        lines = self.lines
        if self.size > MAX_LINE:
            yield BadLine(lines[0].number, message("files.long_block"))
            return
        if following and _labels(following) and _stands_as_title(lines, following, self.by_player):
            if mostly_cards(lines[-1].text):
                yield BadLine(lines[-1].number, message("files.hand_or_title", text=repr(lines[-1].text)))
                return
            lines = lines[:-1]
        if self.by_player:
            yield deal_over(lines, " ".join(line.text for line in lines), maker)
        elif len(self.labels) == 1 and _was_a_title(lines, following):
            yield from lines[1:]
        else:
            yield _labelled_deal(lines, maker)


def labelled_blocks(lines: Lines, maker: CaseMaker) -> Iterator[Line | FileDeal | BadLine]:
    """Read each labelled deal, and pass on unchanged the lines that belong to none."""
    block: _Block | None = None
    unread = None
    for line in lines:
        if isinstance(line, BadLine):
            if block:
                # Answering the block without this line would be answering another deal.
                block.size = MAX_LINE + 1
            unread = line.line
            yield line
            continue
        if not block and ":" not in line.text and "=" not in line.text:
            yield line
            continue
        heading = block.heading_of_the_next(line) if block else []
        if block and (
            heading or not block.takes(line, None if block.by_player else maker.typed_rules.players)
        ):
            yield from block.read(None if heading else line, maker)
            block = None
        if not block and (block := _block_from(heading[0] if heading else line)):
            if unread == line.number - 1 and not block.by_player:
                block.size = MAX_LINE + 1
                block.lines.append(line)
            for above in heading:
                block.add(above)
        if block:
            block.add(line)
        else:
            yield line
    if block:
        yield from block.read(None, maker)


def _block_from(line: Line) -> _Block | None:
    if OBJECT.match(line.text) or not MARK.search(line.bare):
        return None
    if (label := PLAYER_LABEL.search(line.bare)) and int(label[1]) == 1:
        return _Block(by_player=True)
    return None if is_whole_deal(line.bare) or is_title(line.bare) else _Block(by_player=False)


def _labelled_deal(lines: list[Line], maker: CaseMaker) -> FileDeal | BadLine:
    """A line such as `Round: 3` is a title above numbered hands. Above named ones, it could be a hand."""
    hands = next((at for at, line in enumerate(lines) if not _is_setting(line)), 0)
    if hands and _labels(lines[hands]) and not _are_numbered(lines):
        if not _are_numbered(lines[hands:]):
            if all(len(tokens_of(line.text)) > 2 for line in lines[hands:]):
                return BadLine(lines[0].number, message("files.player_or_title", text=repr(lines[0].text)))
        else:
            lines = lines[hands:]
    return deal_over(lines, "\n".join(line.text for line in lines), maker)


def _was_a_title(lines: list[Line], following: Line | None) -> bool:
    """Whether a label that no other follows only stood above a hand a line, or above a whole deal."""
    if len(lines) > 2:
        return _is_bare_label(lines[0]) or _is_setting(lines[0])
    return len(lines) == 1 and _is_setting(lines[0]) and bool(following and is_whole_deal(following.bare))


def _labels(line: Line) -> list[str]:
    with suppress(BatailleError):
        return [part.label.casefold() for part in labelled_parts(line.bare)]
    return [line.bare]


def _are_numbered(lines: list[Line]) -> bool:
    labels = [label for line in lines for label in _labels(line)]
    with suppress(BatailleError):
        return len(labels) > 1 and seats_of(labels) is not None
    return False


def _is_bare_label(line: Line) -> bool:
    return line.text.endswith((":", "=")) and len(_labels(line)) == 1


def _is_setting(line: Line) -> bool:
    return bool(re.fullmatch(r"[^:=]+[:=]\s*[0-9]+", line.text))


def _stands_as_title(lines: list[Line], following: Line, by_player: bool) -> bool:
    """Whether a block's last line is set apart from its hand, and touches the next block."""
    label = PLAYER_LABEL if by_player else MARK
    if len(lines) < 2 or label.search(lines[-1].text) or lines[-2].text.endswith(":"):
        return False
    return lines[-2].number + 1 < lines[-1].number == following.number - 1
