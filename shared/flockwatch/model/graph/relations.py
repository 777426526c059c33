"""Which kinds of link count as following."""

from flockwatch.core.settings.segments import Relation
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import INTERACTIONS, Kind
from flockwatch.model.graph.graph import Graph

KINDS: dict[Relation, tuple[Kind, ...]] = {
    "follows": (Kind.FOLLOW,),
    "replies": (Kind.REPLY, Kind.MENTION),
    "retweets": (Kind.RETWEET,),
    "interactions": INTERACTIONS,
}


def chosen_relation(graph: Graph, relation: Relation = "auto") -> Relation:
    """`auto` means follows, unless they are under a tenth of the links."""
    if relation != "auto":
        return relation
    total = sum(links.nnz for links in graph.links.values())
    return "follows" if 10 * graph.links[Kind.FOLLOW].nnz >= total else "interactions"


def relation_links(graph: Graph, relation: Relation = "auto") -> Matrix:
    """The links that stand for following. They may be shared: do not change them."""
    return graph.combined(KINDS[chosen_relation(graph, relation)])
