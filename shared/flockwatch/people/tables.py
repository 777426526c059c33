"""The tables that people and topics add to a snapshot.

All that is known of a person is kept by account, and merged when it is read, so that removing an
account's lines removes it from its person.
"""

import polars as pl

LEVELS = ("city", "region", "country")
EVIDENCE = ("prior", "names", "place", "bio", "links")
DESCRIPTION = ("location", "bio", "interests", "links")
PLACE_SUFFICES = 0.5  # the `place_weight` from which a place alone gives a person a topic
_PLACE = dict.fromkeys(LEVELS, pl.String)
_MEMBER = {"row": pl.Int32, "person": pl.Int64, "priority": pl.UInt32}

SCHEMAS = {
    # By row. Among a person's profiles, the lowest `priority` fills each field first.
    "profiles": pl.Schema(_MEMBER | dict.fromkeys(DESCRIPTION, pl.String) | _PLACE),
    "profile_links": pl.Schema(
        {"row": pl.Int32, "other_row": pl.Int32, "score": pl.Float64, "forced": pl.Boolean}
        | dict.fromkeys(["handle_similarity", "name_similarity", *EVIDENCE], pl.Float32)
    ),
    # One line: a digest of what was linked, and the first id that no person has had.
    "people_state": pl.Schema({"digest": pl.String, "next_id": pl.Int64}),
    # Line for line with `profiles`. `written` is a digest of the account's texts, `basis` of all
    # that its person's topic rests on.
    "skills": pl.Schema(
        {
            "row": pl.Int32,
            "skills": pl.String,
            "written": pl.UInt64,
            "basis": pl.UInt64,
            "topic": pl.Int64,
            "confidence": pl.Float64,
        }
    ),
    # By falling size at the last fit; `cluster` is the topic's number in the model.
    "topics": pl.Schema(
        [("topic", pl.Int64), ("cluster", pl.Int64), ("terms", pl.List(pl.String))]
    ),
    # The profiles that the model was fitted on, as they then were: they yield the model again.
    "topic_sample": pl.Schema({**_MEMBER, **_PLACE, "skills": pl.String, "draw": pl.UInt64}),
    # One line: digests of the settings and of all bases, the lines of the sample, the changes since
    # it was drawn, and the first id that no topic has had.
    "topics_state": pl.Schema(
        {"recipe": pl.String, "digest": pl.UInt64}
        | dict.fromkeys(["sampled", "changes", "next_id"], pl.Int64)
    ),
}


def shaped(**tables: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Each named table with just the columns and types of its schema."""
    return {
        name: table.select(SCHEMAS[name].names()).cast(SCHEMAS[name])
        for name, table in tables.items()
    }


def empty(*names: str) -> dict[str, pl.DataFrame]:
    """The named tables, without lines."""
    return {name: SCHEMAS[name].to_frame() for name in names}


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
