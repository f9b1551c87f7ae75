"""Random edits of the forms. After each, nothing entered is lost, and the question sent is the one shown."""

import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from bataille.web.table import HOUSE_RULES

EDITS = 120
# Only a shuffle needs the engine. Any other question is noted, and gets an answer with nothing in it.
EAVESDROP = """{ const plain = fetch;
window.fetch = (url, options) => {
    window.sent = JSON.parse(options.body);
    return sent.ask === "shuffle" ? plain(url, options) : Promise.resolve(new Response("\\n"));
} }"""
READ_FORM = """(async () => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    while (!document.querySelector(".invitation, #answer[data-done=true]")) await new Promise(setTimeout);
    const fields = all(".form :is(select, textarea, input:not([type=radio], [type=checkbox]))");
    return {
        fields: Object.fromEntries(fields.map((each) => [each.id, each.value])),
        chosen: Object.fromEntries(all(".form [type=radio]:checked").map((each) => [each.name, each.value])),
        offered: all(".form [type=radio]").map((each) => [each.name, each.value]),
        hands: all(".spread").map((hand) => all(".face", hand).map((face) => face.dataset.face)),
        counted: document.querySelector("[for=keys1]")?.firstChild.data,
        said: Object.fromEntries(all(".notice, .warning").map((each) => [each.id, each.textContent])),
        sent: document.querySelector(".invitation") ? null : sent,
    };
})()"""
RANKS = {"Aces": "A", "Jacks": "J", "Kings": "K", "Twos": "2", "Sevens": "7"}
NUMBERS = [str(rank) for rank in range(2, 11)]


@dataclass
class Player:
    name: str = ""
    cards: int = 0
    keys: int = 0
    hand: list = field(default_factory=list)


class Family:
    """They edit the form, and remember all that they have entered."""

    def __init__(self, visitor, seed):
        self.visitor, self.chance = visitor, Random(seed)
        self.screen, self.players, self.choices = "ours", [Player(), Player()], {}
        self.entered, self.rank, self.is_counted = set(), None, True
        self.text = self.after = self.quickest = self.winner = None
        self.form = visitor.run(READ_FORM)

    def click(self, selector):
        self.visitor.run(f"document.querySelector({json.dumps(selector)}).click()")

    def fill(self, name, value, event="change"):
        self.visitor.run(
            f"""{{ const field = document.getElementById("{name}"); field.value = {json.dumps(value)};
            field.dispatchEvent(new Event("{event}")) }}"""
        )

    def somebody(self):
        return self.chance.choice(list(enumerate(self.players, 1)))

    def counts(self, name):
        return [int(self.form["fields"][f"{name}{seat + 1}"]) for seat in range(len(self.players))]

    def edit(self):
        edits = [self.change_screen, self.rename, self.change_players, self.change_table, self.change_rule]
        edits += [self.change_limit]
        if self.screen == "ours":
            edits += [self.count, self.count, self.step, self.tick, self.choose_quickest]
        elif self.screen == "order":
            edits += [self.ask]
        elif "text" in self.form["fields"]:
            edits += [self.ask, self.change_way, self.write]
        else:
            edits += [self.ask, self.ask, self.change_way, self.shuffle, *[self.tap] * 5]
        (edit := self.chance.choice(edits))()
        self.form = self.visitor.run(READ_FORM)
        return edit.__name__

    def change_screen(self):
        self.screen = self.chance.choice(["ours", "ours", "exact", "exact", "order"])
        self.click(f"#to-{self.screen}")

    def rename(self):
        seat, player = self.somebody()
        player.name = self.chance.choice(["Ada", "Me", "Émile", "A & B=#", ""])
        self.fill(f"name{seat}", player.name, "input")

    def change_players(self):
        if len(self.players) < self.chance.choice([3, 4]):
            self.players.append(Player())
            self.click("#add")
        else:
            seat, _ = self.somebody()
            del self.players[seat - 1]
            self.click(f"#remove{seat}")

    def change_table(self):
        name = self.chance.choice(["game", "pack"])
        values = ["bataille", "bataille", "corse", "beggar"] if name == "game" else ["52", "54", "32"]
        self.choices[name] = self.chance.choice(values)
        self.fill(name, self.choices[name])

    def change_rule(self):
        self._choose(*self.chance.choice(self.form["offered"]))

    def change_limit(self):
        if "after" in self.form["fields"] and self.chance.random() < 0.6:
            self.after = self.chance.choice([0, 7, 45, 500])
            self.fill("after", self.after)
        else:
            self._choose("limit", self.chance.choice(["", "minutes", "turns"]))

    def _choose(self, name, value):
        if self.form["chosen"][name] == value:
            return
        self.click(f"[name={name}][value='{value}']")
        if name == "winner":
            self.winner = [None, *self.players][int(value)]
        else:
            self.choices[name] = value
        if name == "limit":
            self.after = {"minutes": 10, "turns": 100}.get(value)

    def _counting(self):
        """Touching one count makes all those beside it the players' own."""
        name = self.chance.choice(["cards", "keys"] if self.is_counted else ["cards"])
        for player, count in zip(self.players, self.counts(name), strict=True):
            setattr(player, name, count)
        return name, *self.somebody()

    def _counted(self, name):
        self.entered.add(name)
        if name == "keys":
            self.rank = self.form["counted"]

    def count(self):
        name, seat, player = self._counting()
        setattr(player, name, self.chance.randrange(30 if name == "cards" else 4))
        self.fill(f"{name}{seat}", getattr(player, name))
        self._counted(name)

    def step(self):
        name, seat, player = self._counting()
        if getattr(player, name):
            whole = int(self.form["fields"]["pack"]) if name == "cards" else self._copies()
            if len(self.players) == 2 and sum(self.counts(name)) == whole:
                other = self.players[2 - seat]
                setattr(other, name, getattr(other, name) + 1)
            setattr(player, name, getattr(player, name) - 1)
            self.click(f"#{name}{seat}-minus")
            self._counted(name)

    def _copies(self):
        return self._pack()[RANKS[self.form["counted"]]]

    def _pack(self):
        size = self.form["fields"]["pack"]
        ranks = [*NUMBERS[5 if size == "32" else 0 :], *"JQKA"] * 4 + ["Joker"] * 2 * (size == "54")
        return Counter(self._as_seen(ranks))

    def _as_seen(self, hand):
        plain = NUMBERS[5 if self.form["fields"]["pack"] == "32" else 0 :]
        return ["-" if self.form["fields"]["game"] == "beggar" and card in plain else card for card in hand]

    def tick(self):
        self.is_counted = not self.is_counted
        self.click("#uncounted")

    def choose_quickest(self):
        if "quickest" in self.form["fields"]:
            seat, self.quickest = self.somebody()
            self.fill("quickest", f"{seat}-much")

    def ask(self):
        self.click("#ask")

    def change_way(self):
        self.click("#way-tap" if "text" in self.form["fields"] else "#way-text")

    def write(self):
        self.text = self.chance.choice(["K 4 / 9 J", "Anna: K\nBob: 2 & #"])
        self.fill("text", self.text, "input")

    def shuffle(self):
        self.click("#shuffle")
        self.visitor.wait_for("sent.ask === 'deal' && !location.hash.includes('shuffle=')")
        self.visitor.run("import('./address.js').then(address => address.save())")
        hands = self.visitor.run("new URLSearchParams(location.hash.slice(1)).get('hands')").split("/")
        for player, hand in zip(self.players, hands, strict=True):
            player.hand = hand.split()
        dealt = Counter(self._as_seen(" ".join(hands).split()))
        assert dealt <= self._pack()
        assert (self._pack() - dealt).total() < len(self.players)

    def tap(self):
        """Adds a card, or replaces, erases or inserts before one."""
        seat, player = self.somebody()
        self.click(f"#tray{seat}")
        key = self.chance.choice([*(self._pack() - Counter(self._as_seen(self._all_cards()))), None])
        place, how = len(player.hand), self.chance.choice(["add", "replace", "insert"])
        if player.hand and (how != "add" or not key):
            place = self.chance.randrange(len(player.hand))
            self.click(f".slot:nth-child({place + 1})")
            if how == "insert" and key:
                self.click("#insert")
            else:
                del player.hand[place]
        if key:
            player.hand.insert(place, key)
        self.click(f"[data-card='{key}']" if key else "#erase")

    def _all_cards(self):
        return [card for player in self.players for card in player.hand]

    def _seat_of(self, somebody):
        return next((seat for seat, player in enumerate(self.players, 1) if player is somebody), 0)

    def check_that_nothing_is_lost(self):
        fields, chosen, said = (self.form[part] for part in ("fields", "chosen", "said"))
        assert [value for name, value in fields.items() if "name" in name] == [p.name for p in self.players]
        assert fields.get("after") == (None if self.after is None else str(self.after))
        for name, value in self.choices.items():
            rule = HOUSE_RULES.get(name)
            if (shown := (fields | chosen).get(name)) == value or (name == "length" and shown is None):
                continue
            # A rule of another game is not asked, and where players race for slaps, nor is the slapper.
            is_idle = fields["game"] not in rule.games or (name, self.screen) == ("slapper", "ours")
            is_usual = shown is None and value in (rule.values[0], *rule.by_chance)
            assert is_idle or is_usual or f"unused-{name}" in said, name
        if self.screen == "ours":
            self._check_counts(fields, said)
        elif self.screen == "order":
            assert int(chosen.get("winner", self._seat_of(self.winner))) == self._seat_of(self.winner)
        elif "text" in fields:
            assert fields["text"] == (self.text or self._deal())
            assert not self.text or self._deal() in self.visitor.text(".form")
        else:
            assert self.form["hands"] == [self._as_seen(player.hand) for player in self.players]
            fits = Counter(self._as_seen(self._all_cards())) <= self._pack()
            assert fits or self.form["sent"] or "misfits" in said

    def _check_counts(self, fields, said):
        assert ("keys1" in fields) == self.is_counted
        for name in self.entered & {"cards", "keys" if self.is_counted else None}:
            assert self.counts(name) == [getattr(player, name) for player in self.players]
        if self.is_counted:
            assert self.form["counted"] == self.rank if self.rank else "even" in said
        if (out := int(fields["pack"]) - sum(self.counts("cards"))) > 0:
            assert said["out"].startswith(f"Out of play: {out} card")
        if "quickest" in fields:
            seat = self._seat_of(self.quickest)
            assert fields["quickest"] == (f"{seat}-much" if seat else "")

    def _deal(self):
        hands = [" ".join(self._as_seen(player.hand)) or "." for player in self.players]
        return " / ".join(hands) if self._all_cards() else ""

    def check_the_question(self):
        fields, chosen, sent = (self.form[part] for part in ("fields", "chosen", "sent"))
        if not sent:
            assert self.screen != "ours"
            return
        shown = {"game": fields["game"], "pack": fields["pack"], "names": [p.name for p in self.players]}
        shown |= {name: int(value) if name == "winner" else value for name, value in chosen.items()}
        shown["after"] = int(fields.get("after", 0))
        if self.screen == "ours":
            shown |= {"ask": "odds", "cards": self.counts("cards"), "keys": None, "quickest": None}
            if self.is_counted:
                shown |= {"keys": self.counts("keys"), "key": RANKS[self.form["counted"]]}
            if quickest := fields.get("quickest"):
                shown |= {"quickest": int(quickest[0]), "by": quickest[2:]}
        elif self.screen == "exact":
            shown |= {"ask": "deal", "deal": fields.get("text", self._deal())}
        else:
            shown |= {"ask": "order"}
        assert {name: sent.get(name) for name in shown} == shown


@pytest.mark.parametrize("seed", [1, 2])
def test_the_question_is_the_one_shown_and_nothing_entered_is_lost(visitor, address, seed):
    visitor.visit(address, screen="order")
    visitor.run(EAVESDROP)
    visitor.tap("#to-ours")
    family, done = Family(visitor, seed), Counter()
    for _ in range(EDITS):
        done[family.edit()] += 1
        family.check_that_nothing_is_lost()
        family.check_the_question()
    assert done.keys() >= {"count", "tap", "ask", "change_players", "change_table", "change_rule"}
    assert done["change_limit"] > 5
