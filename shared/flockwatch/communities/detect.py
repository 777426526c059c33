"""Finds communities and subcommunities: embed, cluster, and cut a linkage of the clusters."""

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.sparse import diags_array

from flockwatch.arrays import Int32s
from flockwatch.graph.graph import Matrix


def detect(links: Matrix, count: int | None) -> tuple[Int32s, Int32s]:
    """Each account's community and subcommunity, or -1."""
    from sklearn.cluster import MiniBatchKMeans

    ties = (links + links.T).sign()
    degrees = ties.sum(axis=1)
    linked = np.flatnonzero(degrees)
    labels = np.full((2, len(degrees)), -1, np.int32)
    if len(linked) < 8:
        labels[:, linked] = 0
        return labels[0], labels[1]
    scale = diags_array((degrees + degrees.mean()) ** -0.5)
    operator = scale @ ties @ scale
    points = np.random.default_rng(0).normal(size=(len(degrees), min(16, len(linked) // 2)))
    for _ in range(8):
        points = np.linalg.qr(operator @ (operator @ points + points))[0]
    points = points[linked] / (np.linalg.norm(points[linked], axis=1, keepdims=True) + 1e-30)
    centres = min(len(linked), max(count or 2, min(200, int(len(linked) ** 0.5))))
    model = MiniBatchKMeans(centres, random_state=0).fit(points)
    cuts = cut_tree(linkage(model.cluster_centers_, "ward")).T[:, model.labels_]
    pairs = ties[linked][:, linked].tocoo()
    modularity = [
        np.mean(cut[pairs.row] == cut[pairs.col])
        - ((np.bincount(cut, degrees[linked]) / ties.nnz) ** 2).sum()
        for cut in cuts
    ]
    labels[0, linked] = cuts[max(0, centres - count) if count else np.argmax(modularity)]
    labels[1, linked] = model.labels_
    return labels[0], labels[1]
