"""Influence clusters: each account's root, level and next step, the roots, and the report."""

import msgspec

from flockwatch.influence.clusters import Clusters
from flockwatch.influence.network import Network
from flockwatch.snapshot.part import Job, Part

NEEDS: tuple[str, ...] = ()
ASIDE = True


def compute(job: Job) -> Part:
    """Adds `influence_*` account columns, the table `influence_roots` and summary `influence`."""
    clusters = Clusters(Network.of_graph(job.graph), job.settings)
    places = clusters.places.select("root_row", "level", "via_row")
    return Part(
        account_columns=[column.alias(f"influence_{column.name}") for column in places],
        tables={"influence_roots": clusters.roots},
        summary={"influence": msgspec.to_builtins(clusters.report)},
    )
