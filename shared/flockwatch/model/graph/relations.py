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
# A rough figure: fewer follows than one link in ten are too few to stand for the audience.
_LINKS_A_FOLLOW = 10


def chosen_relation(graph: Graph, relation: Relation = "auto") -> Relation:
    """`auto` means follows, unless they are under a tenth of the links."""
    if relation != "auto":
        return relation
    total = sum(links.nnz for links in graph.links.values())
    enough = _LINKS_A_FOLLOW * graph.links[Kind.FOLLOW].nnz >= total
    return "follows" if enough else "interactions"


def relation_links(graph: Graph, relation: Relation = "auto") -> Matrix:
    """The links that stand for following. They may be shared: do not change them."""
    return graph.combined(KINDS[chosen_relation(graph, relation)])
