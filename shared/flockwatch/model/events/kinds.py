"""The types of event."""

from enum import IntEnum


class Kind(IntEnum):
    """An event's `type`. The numbers are stored, so they never change."""

    RETWEET = 0
    REPLY = 1
    QUOTE = 2
    MENTION = 3
    FOLLOW = 4
    UNFOLLOW = 5
    POST = 6
    PROFILE = 7
    DELETE = 8
    ERASE = 9

    @property
    def word(self) -> str:
        """The type as users write it."""
        return self.name.lower()


INTERACTIONS = (Kind.RETWEET, Kind.REPLY, Kind.QUOTE, Kind.MENTION)
LINKS = (*INTERACTIONS, Kind.FOLLOW)
FOLLOWING = (Kind.FOLLOW, Kind.UNFOLLOW)
TARGETED = (*INTERACTIONS, *FOLLOWING)
WINDOWED = (*INTERACTIONS, Kind.POST, Kind.DELETE)
INFLUENCING = (Kind.RETWEET, Kind.REPLY)
