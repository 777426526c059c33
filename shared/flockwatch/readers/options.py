"""What a user can say about a file that does not say it itself."""

from dataclasses import dataclass, fields

from flockwatch.core.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name or by its number, counted from 1."""

    type: str | None = None
    account: str | None = None
    reverse: bool = False
    source_column: str | None = None
    target_column: str | None = None
    time_column: str | None = None
    weight_column: str | None = None
    # Whether 01/02/2024 is in February; None lets the other dates of the column decide.
    day_first: bool | None = None
    # Naming either makes any table one of posts.
    author_column: str | None = None
    text_column: str | None = None
    # Whether a table holds the user's own columns about accounts, and nothing else.
    attributes: bool = False

    def columns(self) -> list[str]:
        """The columns that say what a table holds."""
        given = (self.source_column, self.target_column, self.author_column, self.text_column)
        return [column for column in given if column]


def check_nothing_to_read(reading: ReadOptions) -> None:
    """Without a file, an option for reading one would silently do nothing."""
    for option in fields(reading):
        if getattr(reading, option.name) != option.default:
            meaning = "whose follow list a file is" if option.name == "account" else "how to read"
            flag = f"--{option.name.replace('_', '-')}"
            raise InputError(f"{flag} says {meaning}, and no file or table is given")
