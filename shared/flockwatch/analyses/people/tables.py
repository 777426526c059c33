"""The fields that describe people, and how a person's profiles are merged.

All that is known of a person is kept by account, and merged when it is read, so that removing an
account's lines removes it from its person.
"""

import polars as pl

LEVELS = ("city", "region", "country")
EVIDENCE = ("prior", "names", "place", "bio", "links")
DESCRIPTION = ("location", "bio", "interests", "links")
# From this `place_weight` on, place counts at least as much as skill, and alone gives a topic.
PLACE_SUFFICES = 0.5


def merged(profiles: pl.DataFrame, /, *firsts: str, **others: pl.Expr) -> pl.DataFrame:
    """A line for each person, with their skills, one profile's place and the first of `firsts`."""
    placed = pl.col("country").is_not_null()
    return (
        profiles.sort("person", "priority", "row")
        .group_by("person", maintain_order=True)
        .agg(
            *(pl.col(name).drop_nulls().first() for name in firsts),
            pl.col(LEVELS).filter(placed).first(),
            pl.col("skills").str.join(" "),
            **others,
        )
    )


def place_name(levels: tuple[str, ...] = LEVELS) -> pl.Expr:
    """City, region and country in one text, as far as they are known."""
    return pl.concat_str(levels, separator=", ", ignore_nulls=True).replace("", None)


def network_priority(named: str) -> pl.Expr:
    """The rank of each `network`: first those `named`, between commas, then the others by name."""
    names = [name.strip().lower() for name in named.split(",")]
    first = list(dict.fromkeys(filter(None, names)))
    network = pl.col("network")
    others = network.unique().sort().search_sorted(network) + len(first)
    return network.replace_strict(first, range(len(first)), default=others, return_dtype=pl.UInt32)
