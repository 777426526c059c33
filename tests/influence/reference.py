"""Paul and Dutta's method, literally: list every cluster, then remove the duplicates.

A graph is {(source, target): weight}. A cluster is {account: level}, and clusters are kept by
root, in rank order.
"""

import math
from collections import defaultdict
from fractions import Fraction


def every_cluster(edges, level):
    audience = defaultdict(set)
    for source, target in edges:
        audience[target].add(source)
    clusters = {}
    for root in sorted(audience):
        cluster, layer = {root: 0}, {root}
        for depth in range(1, level + 1):
            layer = {fan for account in layer for fan in audience.get(account, ())} - cluster.keys()
            cluster |= dict.fromkeys(layer, depth)
        clusters[root] = cluster
    return clusters


def top_clusters(edges, settings):
    clusters = every_cluster(edges, settings.level)
    scored = clusters if settings.rank == "reach" else every_cluster(edges, 1)
    ranked = sorted(clusters, key=lambda root: (-len(scored[root]), root))
    count = math.ceil(Fraction(str(settings.top)) * len(ranked) / 100)
    return {root: clusters[root] for root in ranked[:count]}


def clusters_of(edges, roots, level):
    clusters = every_cluster(edges, level)
    return {root: clusters.get(root, {root: 0}) for root in roots}


def pairwise(clusters):
    """The naive method: compare every cluster with every later one."""
    kept = {root: dict(cluster) for root, cluster in clusters.items()}
    order = list(kept.values())
    for place, earlier in enumerate(order):
        for later in order[place + 1 :]:
            for account in earlier.keys() & later.keys():
                del later[account]
    return kept


def first_bucket(clusters):
    """Algorithm 1."""
    bucket, kept = set(), {}
    for root, cluster in clusters.items():
        kept[root] = {account: depth for account, depth in cluster.items() if account not in bucket}
        bucket |= cluster.keys()
    return kept


def nearest_bucket(edges, clusters, keys):
    """Algorithms 2 and 3: each account's two best places, as (root, level, via).

    Memberships enter the bucket by level. Those of one level are ordered by the heaviest
    interaction with an account one level nearer that holds a place in that cluster; then by
    whether that is its first place, by the root's rank and by its key.
    """
    bucket = defaultdict(list)
    for root in clusters:
        bucket[root].append((root, 0, None))
    depths = {depth for cluster in clusters.values() for depth in cluster.values()}
    for depth in sorted(depths - {0}):
        entries = [
            (-weight, choice, rank, keys[via], account, root, via)
            for rank, (root, cluster) in enumerate(clusters.items())
            for (account, via), weight in edges.items()
            if cluster.get(account) == depth
            for choice, place in enumerate(bucket.get(via, ()))
            if place[:2] == (root, depth - 1)
        ]
        for *_, account, root, via in sorted(entries):
            places = bucket[account]
            if len(places) < 2 and all(place[0] != root for place in places):
                places.append((root, depth, via))
    return dict(bucket)


def nearest_places(edges, clusters, keys):
    """For each account: root, level, via, parent and the level in the parent's cluster."""
    bucket, rows = nearest_bucket(edges, clusters, keys), []
    for account in range(len(keys)):
        first, second, *_ = [*bucket.get(account, ()), *[(None, None, None)] * 2]
        rows.append((*first, *(second[:2] if account in clusters else (None, None))))
    return rows
