"""The peer of `analyze`: Polars, then NetworKit or igraph. Arguments: library, file, output."""

import sys

import numpy as np
import polars as pl


def with_networkit(sources: np.ndarray, targets: np.ndarray, size: int) -> tuple[list, list]:
    """PLM with refinement on the undirected graph, PageRank on the directed one."""
    import networkit

    def graph(directed: bool) -> networkit.Graph:
        built = networkit.Graph(size, directed=directed)
        built.addEdges((sources.astype(np.uint64), targets.astype(np.uint64)))
        return built

    communities = networkit.community.PLM(graph(False), refine=True).run().getPartition()
    return communities.getVector(), networkit.centrality.PageRank(
        graph(True), tol=1e-8
    ).run().scores()


def with_igraph(sources: np.ndarray, targets: np.ndarray, size: int) -> tuple[list, list]:
    """Two iterations of Leiden, and PageRank."""
    import igraph

    graph = igraph.Graph(size, np.column_stack([sources, targets]), directed=True)
    ranks = graph.pagerank()
    graph.to_undirected("each")
    return graph.community_leiden("modularity", n_iterations=2).membership, ranks


def main(library: str, file: str, out: str) -> None:
    """Write account, community and pagerank."""
    edges = pl.read_csv(file, columns=["source", "target"], infer_schema=False)
    accounts = pl.concat([edges["source"], edges["target"]]).unique()
    sources, targets = (end.cast(pl.Enum(accounts)).to_physical().to_numpy() for end in edges)
    analyse = {"networkit": with_networkit, "igraph": with_igraph}[library]
    communities, ranks = analyse(sources, targets, len(accounts))
    pl.DataFrame({"account": accounts, "community": communities, "pagerank": ranks}).write_csv(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
