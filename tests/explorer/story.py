"""A small network in which two communities merge, with markup wherever a user's text can be."""

import random
from itertools import product

from tests.support.events import event

MARKUP = '<img src=x class="injected" onerror="alert(1)"></script>&amp;'
STAR = f"chess/0?#{MARKUP}"
LONG_ID = "732822797798539265"
THEMES = {
    "chess": "gambit endgame blitz",
    "jazz": "bebop quartet swing",
    "baking": "sourdough crumb pastry",
    "gardening": "compost mulch seedling",
}
SIZE = 30


def member(theme, number):
    return {("chess", 0): STAR, ("jazz", 0): LONG_ID}.get((theme, number), f"{theme}_{number}")


def links(theme, other, count, seed=0):
    chance, fame = random.Random(f"{theme} {other} {seed}"), [1 / (n + 1) for n in range(SIZE)]
    for number, kind in product(range(SIZE), ["follow"] * count + ["retweet"] * (count // 4)):
        target = member(other, chance.choices(range(SIZE), fame)[0])
        text = THEMES[other] if kind == "retweet" else None
        yield event(kind, member(theme, number), target, text=text)


def beginning():
    events = []
    for theme, number in product(THEMES, range(SIZE)):
        account = member(theme, number)
        profile = {
            "name": f"Zoë {MARKUP}" if account == STAR else f"{theme.title()} {number}",
            "bio": f"{THEMES[theme]} {MARKUP if account == STAR else ''}",
            "location": ["London, UK", "Nairobi", "Tokyo"][number % 3],
        }
        networks = [None, "mastodon"] if number < 2 else [None]
        events += [event("profile", account, network=each, **profile) for each in networks]
        own = {"club": theme if number % 5 else MARKUP, "age": 20.5 + number, MARKUP: number < 9}
        events.append(event("profile", account, attributes=own))
    for theme, other in product(THEMES, THEMES):
        events += links(theme, other, 12) if theme == other else list(links(theme, other, 1))[:4]
    return [*events, event(MARKUP, "nobody")]


def merger():
    return [*links("baking", "gardening", 16, 1), *links("gardening", "baking", 16, 1)]
