"""The types of event, each declared once with its traits."""

from enum import CONTINUOUS, UNIQUE, Flag, IntEnum, auto, verify
from typing import Self


class Trait(Flag):
    """What the checks, the rules and the graph do with a type of event."""

    NONE = 0
    TARGETED = auto()  # it needs a target, and no other event keeps one
    LINK = auto()  # it is a link of the graph, from source to target
    WINDOWED = auto()  # if it was streamed, it leaves with the window
    POSTED = auto()  # it stands for something that was published at its time
    INFLUENCING = auto()  # its link counts for influence clusters
    FOLLOWING = auto()  # it starts or ends a follow, and the pair's latest such event decides
    REMOVAL = auto()  # it removes or hides others, has no content, and is no part of the graph
    ORDER = auto()  # it is about a whole account, and is kept for good in the register


_INTERACTION = Trait.TARGETED | Trait.LINK | Trait.WINDOWED | Trait.POSTED


@verify(UNIQUE, CONTINUOUS)
class Kind(IntEnum):
    """An event's `type`. The numbers are stored, so they never change; a new type gets the next."""

    traits: Trait

    RETWEET = 0, _INTERACTION | Trait.INFLUENCING
    REPLY = 1, _INTERACTION | Trait.INFLUENCING
    QUOTE = 2, _INTERACTION
    MENTION = 3, _INTERACTION
    FOLLOW = 4, Trait.TARGETED | Trait.FOLLOWING | Trait.LINK
    UNFOLLOW = 5, Trait.TARGETED | Trait.FOLLOWING
    POST = 6, Trait.WINDOWED | Trait.POSTED
    PROFILE = 7, Trait.NONE
    DELETE = 8, Trait.REMOVAL | Trait.WINDOWED
    ERASE = 9, Trait.REMOVAL | Trait.ORDER
    DEACTIVATE = 10, Trait.REMOVAL | Trait.ORDER
    ACTIVATE = 11, Trait.REMOVAL | Trait.ORDER
    PURGE = 12, Trait.REMOVAL | Trait.ORDER

    def __new__(cls, number: int, traits: Trait = Trait.NONE) -> Self:
        kind = int.__new__(cls, number)
        kind._value_, kind.traits = number, traits
        return kind

    @property
    def word(self) -> str:
        """The type as users write it."""
        return self.name.lower()


def _having(traits: Trait) -> tuple[Kind, ...]:
    return tuple(kind for kind in Kind if traits in kind.traits)


TARGETED = _having(Trait.TARGETED)
LINKS = _having(Trait.LINK)
WINDOWED = _having(Trait.WINDOWED)
POSTED = _having(Trait.POSTED)
INFLUENCING = _having(Trait.INFLUENCING)
FOLLOWING = _having(Trait.FOLLOWING)
REMOVALS = _having(Trait.REMOVAL)
ORDERS = _having(Trait.ORDER)
INTERACTIONS = tuple(kind for kind in LINKS if kind not in FOLLOWING)
LAST_KIND = max(Kind)
