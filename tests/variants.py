"""Games written for a `Table`. Each function that a test has compiled costs a second or so."""

import bataille

JACK = 11


def sorted_war(table):
    """The preset `sorted`."""
    while table.holds(1) and table.holds(2):
        one, two = table.lay(1), table.lay(2)
        if one != two:
            table.sort()
            table.take(1 if one > two else 2)
            return
    table.sort()
    if table.holds(1) or table.holds(2):
        table.take(1 if table.holds(1) else 2)


def demand(card):
    return max(card - JACK + 1, 0)


def beggar(table):
    seat, owed = table.leader, 0
    while table.holds(seat):
        asked = demand(table.lay(seat))
        if asked:
            seat, owed = 3 - seat, asked
        elif owed == 1:
            break
        elif owed:
            owed -= 1
        else:
            seat = 3 - seat
    table.take(3 - seat)
    table.leader = 3 - seat


def everything(table):
    """Uses all of the table, for any number of players."""
    first = table.leader if table.holds(table.leader) else table.after(table.leader)
    second = table.after(first)
    ranks = [table.lay(first), table.lay(second)]
    if ranks[0] == 2:
        table.give(i=-1, seat=table.players)
    while table.size < 4 and table.holds(second) > 1:
        table.lay(second)
    if table.card(0) > table.card(-1):
        table.swap(0, table.size // 2)
    elif sum(ranks) % 2:
        table.reverse()
    else:
        table.sort()
    table.give(-table.size, first)
    if ranks[0] != ranks[1]:
        table.take(first if ranks[0] > ranks[1] else second)
    elif table.holds(first) == 3:
        table.draw()
    table.leader = ranks[1] % table.players + 1


SORTED = bataille.variant("sorted war", play=sorted_war)
BEGGAR = bataille.variant("our beggar", play=beggar)
EVERYTHING = bataille.variant("everything", play=everything)
