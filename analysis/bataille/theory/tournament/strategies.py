"""What the rules leave to the players: how to pick up in War, and when to slap in Bataille Corse."""

from collections.abc import Mapping, Sequence

from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Slapper
from bataille.games.rules import CorseRules, Rules

USUAL_PICKUPS = "table", "by-player", "winner-first", "loser-first", "natural", "sorted", "random"
USUAL_HABITS = "sight", "court", "pile:2", "pile:4", "pile:6", "pile:8"
MOST_STRATEGIES = 12


def tournament_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """The rules that every pair plays under."""
    for option in "pickup", "habit":
        if options.get(option) is not None:
            raise BatailleError(f"a tournament tries each --{option} in turn: list them with --strategies")
    base = make_rules(rules, {})
    if isinstance(base, CorseRules):
        base = make_rules(base, {"slapper": Slapper.REFLEX})
    made = dealt_rules(make_rules(base, options))
    if isinstance(made, CorseRules) and not made.random:
        raise BatailleError(
            "these rules leave nothing to choose: habits need --rules corse, slaps and --slapper reflex"
        )
    if made.seats != 2:
        raise BatailleError(f"a tournament is for two players, not {made.seats}")
    return made


def pairing(rules: Rules, first: str, second: str) -> Rules:
    """The rules with seat 1 and seat 2 playing those strategies."""
    return make_rules(rules, {"habit" if isinstance(rules, CorseRules) else "pickup": [first, second]})


def strategy_names(rules: Rules, given: str | Sequence[str] | None) -> tuple[str, ...]:
    if given is None:
        return USUAL_HABITS if isinstance(rules, CorseRules) else USUAL_PICKUPS
    items = given.split(",") if isinstance(given, str) else given
    names = tuple(str(item).strip().lower() for item in items)
    if not 2 <= len(set(names)) == len(names) <= MOST_STRATEGIES:
        raise BatailleError(f"--strategies takes 2 to {MOST_STRATEGIES} different names, with commas between")
    for name in names:
        try:
            pairing(rules, name, name)
        except BatailleError as error:
            raise BatailleError(f"--strategies: {error}") from None
    return names
