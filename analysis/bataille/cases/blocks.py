"""Join the lines of one deal: under labels (`Ada: K 4`), under headings (`Hand 1`), or within brackets."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile

from bataille.cases.hand_lines import is_a_deck, is_whole_deal, one_line
from bataille.cases.json_values import OBJECT
from bataille.cases.lines import LINES_AHEAD, FileDeal, Line, Lines, joined, mostly_cards
from bataille.cases.options import CaseMaker
from bataille.cases.slips import cards_off_a_deck
from bataille.errors import BatailleError
from bataille.notation.names import MARK, PLAYER_LABEL, RESULT_LABEL, labelled_parts, seats_of
from bataille.notation.reading import A_FEW, MAX_LINE
from bataille.notation.tokens import cards_in_any_spelling, tokens_of
from bataille.words.language import message

_NUMBERED_PLAYER = re.compile(r"(?i)\b(?:player|joueur|joueuse|hand|main|seat|p|j(?!\s))[ _#]*([0-9]{1,2})\b")


def headed_hands(lines: Lines, maker: CaseMaker) -> Lines:
    """Make one deal of the hands under headings such as `Starting hand1 (26)`, if they add up to a deck."""
    held: list[Line] = []
    hands: dict[int, str] = {}
    for line in lines:
        is_other = "/" in line.text or re.search("[|:=@]", line.text)
        seats = [] if is_other else _NUMBERED_PLAYER.findall(line.bare)
        seat = int(seats[0]) if len(seats) == 1 and not mostly_cards(line.bare.partition("(")[0]) else None
        if held and (is_other or seat in hands or len(held) > LINES_AHEAD or (not seats and line.is_title)):
            yield from _as_one_deal(held, hands, maker)
            held, hands = [], {}
        if seat is not None:
            hands[seat] = ""
        elif hands:
            hands[next(reversed(hands))] += " " + line.bare
        if hands:
            held.append(line)
        else:
            yield line
    yield from _as_one_deal(held, hands, maker)


def _as_one_deal(lines: list[Line], hands: dict[int, str], maker: CaseMaker) -> list[Line]:
    if len(hands) < 2 or not all(hands.values()) or any(is_a_deck(hand, maker) for hand in hands.values()):
        return lines
    line = joined(lines)._replace(text=" /".join(hands[seat] for seat in sorted(hands)))
    deal = one_line(line, maker)
    off = cards_off_a_deck(deal.case.deal, deal.case.rules) if isinstance(deal, FileDeal) else None
    if off and off <= A_FEW:
        lines[1] = lines[1]._replace(warnings=(message("files.title_or_label", cards=off),))
    return [line] if off == 0 else lines


def closing_brackets(lines: Lines) -> Lines:
    """Join the lines of a list that is spread over several. If it is never closed, they stay apart."""
    held: list[Line] = []
    depth = 0
    for line in lines:
        if "/" in line.text or "|" in line.text or len(held) > LINES_AHEAD:
            yield from (*held, line)
            held, depth = [], 0
        elif not held and (PLAYER_LABEL.search(line.text) or (OBJECT.match(line.text) and '"' in line.text)):
            yield line
        else:
            held.append(line)
            depth += sum(map(line.bare.count, "[({")) - sum(map(line.bare.count, "])}"))
            if depth <= 0:
                yield joined(held)
                held, depth = [], 0
    yield from held


def without_results(lines: Lines) -> Lines:
    """Drop a line such as `Winner: 2` that follows the players, and leave a warning on the line above."""
    held: Line | None = None
    above = 0
    players = set()
    for line in lines:
        label = RESULT_LABEL.search(line.bare) if ":" in line.text or "=" in line.text else None
        if label and label[1] not in players and not OBJECT.match(line.text):
            before, after = line.bare[: label.start()], line.bare[label.end() :].strip()
            labels = RESULT_LABEL.findall(line.bare, label.start())
            warnings = tuple(message("files.result_skipped", label=repr(each)) for each in labels)
            # After a blank line, `Winner: K 4 7` is a player's hand, and starts the next deal.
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
        held, above = line, above + (not line.text.endswith(":"))
    if held:
        yield held


@dataclass
class _Block:
    by_player: bool
    """Whether the block began with `Player 1:`. If so, the next `Player 1:` begins another deal."""
    lines: list[Line] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    size: int = 0
    """The characters so far. A block that passes the limit is refused."""

    def add(self, line: Line) -> None:
        if self.size <= MAX_LINE:
            self.lines.append(line._replace(text=line.bare or line.text))
            self.labels += _labels(line)
        self.size += len(line.text) + 1

    def takes(self, line: Line, maker: CaseMaker) -> bool:
        if self.by_player:
            label = PLAYER_LABEL.search(line.bare) if not OBJECT.match(line.text) else None
            return int(label[1]) != 1 if label else not re.search("[/|@{]", line.bare)
        if OBJECT.match(line.text):
            return False
        if is_whole_deal(line.bare):
            return len(self.lines) == 1 and _is_bare_label(self.lines[0])
        if not (labels := _labels(line)):
            return not (line.after_blank and line.is_title)
        has_heading = len(self.lines) > 1 and _is_bare_label(self.lines[0]) and bool(_labels(self.lines[1]))
        hands = len(self.labels) - has_heading
        # A repeated label starts the next deal, unless it is on the very next line: that is a name twice.
        comes_back = labels[0] in self.labels and (self.labels[1:] or self.lines[1:] or _is_setting(line))
        if comes_back or (hands == maker.typed_rules.players and not _is_setting(self.lines[0])):
            return False
        # A blank line ends a deal that has two hands, unless blank lines also separate those hands.
        return not line.after_blank or hands < 2 or any(each.after_blank for each in self.lines[1:])

    def heading_of_the_next(self, line: Line) -> list[Line]:
        """Remove and return a last line such as `Game 2:`, if `line` has a label: it names the next deal."""
        is_heading = not self.by_player and len(self.lines) > 1 and _is_bare_label(self.lines[-1])
        return [self.lines.pop()] if is_heading and _labels(line) else []

    def closed(self, following: Line | None) -> list[Line]:
        """The deal as one line, or the block's own lines if its label was only a title."""
        lines = self.lines
        if self.size > MAX_LINE:
            lines = [lines[0].with_fault("files.long_block")]
        elif following and _labels(following) and self._ends_in_a_title(following):
            *lines, last = lines
            if last.fault or mostly_cards(last.text):
                lines = [last.with_fault("files.hand_or_title", text=repr(last.text))]
        if self.by_player:
            return [joined(lines, " ")._replace(is_deal=True)]
        if len(self.labels) == 1 and _was_a_title(lines, following):
            return lines[1:]
        return [joined(_without_settings(lines))._replace(is_deal=True)]

    def _ends_in_a_title(self, following: Line) -> bool:
        """Whether the block's last line has a gap above it and none below, like the next deal's title."""
        lines, label = self.lines, PLAYER_LABEL if self.by_player else MARK
        if len(lines) < 2 or label.search(lines[-1].text) or lines[-2].text.endswith(":"):
            return False
        return lines[-2].number + 1 < lines[-1].number == following.number - 1


def labelled_blocks(lines: Lines, maker: CaseMaker) -> Lines:
    """Join lines such as `Ada: K 4` and `Bob: 9 J` into one line for each deal."""
    block: _Block | None = None
    for line in lines:
        if not block and ":" not in line.text and "=" not in line.text:
            yield line
            continue
        heading = block.heading_of_the_next(line) if block else []
        if block and (heading or not block.takes(line, maker)):
            yield from block.closed(None if heading else line)
            block = None
        if block := block or _block_from(heading[0] if heading else line):
            for each in *heading, line:
                block.add(each)
        else:
            yield line
    if block:
        yield from block.closed(None)


def _block_from(line: Line) -> _Block | None:
    if OBJECT.match(line.text):
        return None
    if (label := PLAYER_LABEL.search(line.bare)) and int(label[1]) == 1:
        return _Block(by_player=True)
    has_a_hand = MARK.search(line.bare) and not (is_whole_deal(line.bare) or line.is_title)
    return _Block(by_player=False) if has_a_hand else None


def _without_settings(lines: list[Line]) -> list[Line]:
    """Drop `Round: 3` above numbered hands. Above named hands it could be a player who holds a 3."""
    hands = list(dropwhile(_is_setting, lines))
    if len(hands) in (0, len(lines)) or not _labels(hands[0]) or _are_numbered(lines):
        return lines
    if _are_numbered(hands):
        return hands
    is_unclear = all(len(tokens_of(line.text)) > 2 for line in hands)
    return [lines[0].with_fault("files.player_or_title", text=repr(lines[0].text))] if is_unclear else lines


def _was_a_title(lines: list[Line], following: Line | None) -> bool:
    """Whether a block's only label is a title: `Game 1:` above bare hands, or `Round: 3` above a deal."""
    if len(lines) > 2:
        return _is_bare_label(lines[0]) or _is_setting(lines[0])
    return len(lines) == 1 and _is_setting(lines[0]) and bool(following and is_whole_deal(following.bare))


def _labels(line: Line) -> list[str]:
    with suppress(BatailleError):
        return [label.casefold() for label in labelled_parts(line.bare)[0]]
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
