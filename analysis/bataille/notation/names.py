"""Labels such as `Ada:` or `deck1 =`, and the names that they give to a deal or its players."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from bataille.cards.state import MAX_PLAYERS
from bataille.errors import BatailleError
from bataille.notation.tokens import BadToken, cards_in_any_spelling, tokens_of, visible
from bataille.words.language import message

MAX_NAME = 40
PLAYER_LABEL = re.compile(r"\b(?:player|joueur|joueuse)\s*([0-9]{1,4})\s*:", re.IGNORECASE)
MARK = re.compile("[:=]+")
DATE = re.compile(r"\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}\b")
RESULT_WORDS = (
    *("winner", "turns", "cards", "result", "verdict"),
    *("gagnant", "gagnante", "vainqueur", "tours", "plis", "cartes", "résultat", "resultat"),
)
"""The labels and headings that tell how a game went, and name no player."""
RESULT_LABEL = re.compile(rf"(?i)\b({'|'.join(RESULT_WORDS)})[\s*_]*[:=]")
_DECLARATION = re.compile(r"(?i)^(?:(?:const|let|var|val|int|char|string)(?:\[\]|\s?\*)?\s+)+|\[\]$")
_AROUND = " \t\r\n{}(\"'`‘’“”«»*_•-"


def labelled_parts(text: str) -> tuple[list[str], list[str]]:
    """The labels, and the text after each: `Ada: K 4 Bob: 9 J` gives Ada and Bob, and their two hands.

    A later label is one word, unless it starts a line, follows `/`, or begins like the last (`Team B:`).
    """
    first, *parts = MARK.split(text, maxsplit=2 * MAX_PLAYERS)
    if not parts:
        return [], []
    labels, texts = [_whole_label(first, is_first=True)], []
    for part in parts[:-1]:
        before, label = _hand_and_label(part.rstrip(), labels[-1])
        texts.append(before)
        labels.append(label)
    labels = [_DECLARATION.sub("", label.strip(_AROUND)) for label in labels]
    return labels, [said.strip().rstrip("/|") for said in (*texts, parts[-1])]


def seats_of(labels: Sequence[str]) -> list[int] | None:
    """Each label's seat, from 0: [1, 0] for `P2`, `P1`. None for names, such as `Ada` or `Ada7`, `Bob9`."""
    numbers = [[int(number) for number in re.findall("[0-9]{1,9}", label)] for label in labels]
    if not all(numbers):
        return None
    # In `int deck1[26]`, the number that counts is the one that changes.
    found = max(zip(*numbers, strict=False), key=lambda column: len(set(column)))
    lowest = int(0 not in found)
    if sorted(found) == list(range(lowest, lowest + len(found))):
        return [number - lowest for number in found]
    if len({re.sub(r"[0-9\s]", "", label).casefold() for label in labels}) == 1:
        raise BatailleError(message("notation.seats", seats=list(found)))
    return None


def _hand_and_label(part: str, previous: str) -> tuple[str, str]:
    """Cut the text between two colons into one hand and the label of the next."""
    if start := max(map(part.rfind, "\n/|")) + 1:
        return part[:start], _whole_label(part[start:], is_first=False)
    words = list(re.finditer(r"[^\s,;]+", part))
    # A word or two such as `Player 2` is all label, with no hand before it. A mistyped card is no word.
    is_word = words and re.fullmatch(r"[^\W\d]{3,}", words[0][0]) and not cards_in_any_spelling(words[0][0])
    if not words or (len(words) <= 2 and is_word):
        return "", part
    taken = 1
    for word in reversed(previous.casefold().split()[:-1]):
        if taken == len(words) or words[-taken - 1][0].casefold().strip(_AROUND) != word.strip(_AROUND):
            break
        taken += 1
    start = words[-taken].start()
    return part[:start], part[start:]


def _whole_label(label: str, is_first: bool) -> str:
    """Refuse a label such as `K 4 Bob`, whose cards could belong to a hand. `King Kong` is a name."""
    before = tokens_of(re.sub("[/|]", " ", DATE.sub("", label)))[:-1]
    words = (word for word in before if not (word.istitle() and word[2:].isalpha()))
    cards = list(filter(cards_in_any_spelling, words))
    alone = is_first and len(before) == 1 and not re.search("[/|]", label)
    if 2 * len(cards) > len(before) and not alone and cards != ["-"]:
        raise BadToken(label.strip(), "cards_or_label")
    if cards and PLAYER_LABEL.search(label + ":"):
        raise BadToken(cards[0], "before_label")
    return label


def one_line(value: object) -> str:
    """Reduce a name to one line of printable characters, since it may come from any file."""
    text = "" if value is None else str(value)
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def seated(names: object, seats: int) -> tuple[str, ...]:
    """One name for each seat, from a list or a text with commas."""
    listed = names.split(",") if isinstance(names, str) else names if isinstance(names, Iterable) else ()
    given = tuple(" ".join(str(name).split()) for name in listed)
    if len(given) != seats or len(set(given) - {""}) != seats:
        raise BatailleError(message("notation.names", seats=seats, given=repr(names)))
    for name in given:
        if len(name) > MAX_NAME or not name.isprintable():
            raise BatailleError(message("notation.long_name", most=MAX_NAME, name=repr(name)))
    return given


def names_found(names: object, seats: int) -> tuple[str, ...]:
    """The names that came with a deal, or none unless each seat has its own."""
    if not isinstance(names, list) or len(names) != seats:
        return ()
    refuse_namesakes(given := list(map(one_line, names)))
    found = tuple(name[:MAX_NAME].rstrip() for name in given)
    return found if len(set(found) - {""}) == seats else ()


def refuse_namesakes(names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if name and times > 1:
            raise BatailleError(message("notation.namesakes", name=f"{name!r:.60}"))


def folded(text: str) -> str:
    """Normalise a text's case, spacing and Unicode form, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def usual_spellings(names: Sequence[str]) -> list[str]:
    """Correct a column of names, in which a rare `Léa.` or `lea` stands for a frequent `Léa`."""
    keys = list(map(folded, names))
    rows = Counter(keys)

    def meant(key: str) -> str:
        for accents in True, False:
            frequent = (other for other in rows if rows[other] > 4 * rows[key])
            alike = [other for other in frequent if _letters(other, accents) == _letters(key, accents)]
            if len(alike) == 1:
                return meant(alike[0])
        return visible(names[keys.index(key)])

    usual = {key: meant(key) for key in rows}
    return [usual[key] for key in keys]


def _letters(name: str, accents: bool) -> str:
    name = name if accents else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return re.sub(r"^[\W_]+|(?<=[^\W_])[\W_]+$", "", name)
