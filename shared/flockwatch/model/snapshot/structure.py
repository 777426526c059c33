"""What a reader must be told when a snapshot's graph has no communities of its own."""

from flockwatch.model.snapshot.snapshot import SnapshotInfo

_INSTEAD = "See the rankings and the influence clusters instead."


def is_significant(info: SnapshotInfo) -> bool:
    """Whether the graph divides into communities better than chance."""
    return bool(info.summary.get("communities_significant"))


def communities_note(info: SnapshotInfo) -> str | None:
    """Why there are no communities, or why not to trust them. None also if there is no data yet."""
    count = info.summary.get("communities")
    if count is None or not info.accounts or (count and is_significant(info)):
        return None
    if not info.links:
        return "No communities were found: no account follows or interacts with another."
    if not count:
        return (
            "No communities were found: the accounts divide into groups no better than they would "
            f"with their links shuffled at random. {_INSTEAD}"
        )
    these = "This community is" if count == 1 else f"These {count:,} communities are"
    return (
        f"{these} no better than chance: the accounts would divide as well with their links "
        f"shuffled at random. {_INSTEAD}"
    )
