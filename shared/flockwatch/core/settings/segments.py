"""Settings for segments."""

from dataclasses import dataclass
from typing import Literal

from flockwatch.core.errors import InputError
from flockwatch.core.settings.option import option

Relation = Literal["auto", "follows", "replies", "retweets", "interactions"]
Recipe = Literal["normalised", "paper"]
Method = Literal["single", "complete", "average", "weighted", "centroid", "median", "ward"]
Metric = Literal[
    "braycurtis",
    "canberra",
    "chebyshev",
    "cityblock",
    "correlation",
    "cosine",
    "dice",
    "euclidean",
    "hamming",
    "jaccard",
    "jensenshannon",
    "mahalanobis",
    "minkowski",
    "rogerstanimoto",
    "russellrao",
    "seuclidean",
    "sokalsneath",
    "sqeuclidean",
    "yule",
]

# These linkages work on centroids, which only Euclidean distance defines.
EUCLIDEAN_METHODS = ("centroid", "median", "ward")
# Room for the published recipe's 22,000 accounts. Its covariance matrix takes 2.5 GB at this size.
MAX_ACCOUNTS = 25_000
# A rough limit on the eigenvectors that are computed, and on the leaves of the dendrogram.
MAX_SEGMENTS = 500
# Beyond any real distance. It keeps out infinity, which JSON cannot hold.
_ANY_FINITE = 1e12


@dataclass(frozen=True, kw_only=True)
class SegmentSettings:
    """Part of `Settings`."""

    relation: Relation = option("auto", "Links that make an audience; replies includes mentions.")
    recipe: Recipe = option("normalised", "Segment by normalised similarity, or as the paper does.")
    max_following: int = option(
        1000, "Most well-followed accounts to put in segments.", least=1, most=MAX_ACCOUNTS
    )
    audience_sample: int | None = option(None, "Use a sample of the audience this large.", least=1)
    audience_seed: int = option(0, "Seed for samples of the audience.", least=0, most=2**32 - 1)
    segments: int | None = option(
        None, "Number of segments; chosen from the data if not given.", least=1, most=MAX_SEGMENTS
    )
    max_segments: int = option(100, "Most segments to choose.", least=1, most=MAX_SEGMENTS)
    explained_variance: float | None = option(
        None, "Choose as many segments as components explain this share.", least=0, most=1
    )
    near_tie: float | None = option(
        None,
        "An account also joins a segment that is less than this much further.",
        least=0,
        most=_ANY_FINITE,
    )
    linkage: Literal["auto", Method] = option("auto", "Linkage method of the segments' dendrogram.")
    metric: Literal["auto", Metric] = option(
        "auto", "Distance between the audiences of two segments."
    )
    segment_groups: int | None = option(None, "Cut the dendrogram into this many groups.", least=1)
    cut_height: float | None = option(
        None, "Cut the dendrogram at this height.", least=0, most=_ANY_FINITE
    )

    def method_and_metric(self) -> tuple[Method, Metric]:
        """The linkage to use. A half that is `auto` is chosen to suit the other."""
        euclidean = self.recipe == "paper" or self.linkage in EUCLIDEAN_METHODS
        usual: Metric = "euclidean" if euclidean else "correlation"
        metric = usual if self.metric == "auto" else self.metric
        if self.linkage != "auto":
            return self.linkage, metric
        return "ward" if metric == "euclidean" else "average", metric

    def check_segments(self) -> None:
        """Refuse settings that cannot be used together."""
        method, metric = self.method_and_metric()
        if method in EUCLIDEAN_METHODS and metric != "euclidean":
            raise InputError(f"{method} linkage is defined only for euclidean, not for {metric}")
        if metric == "mahalanobis":
            raise InputError(
                "mahalanobis needs more segments than audience members, or their covariance "
                "cannot be inverted; seuclidean is the nearest metric"
            )
        if self.segment_groups is not None and self.cut_height is not None:
            raise InputError("give segment_groups or cut_height, not both")
