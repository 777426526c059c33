"""Wording for messages."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """As in "1 account" and "2,500 accounts"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
