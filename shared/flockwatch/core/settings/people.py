"""Settings for people and topics."""

from dataclasses import dataclass
from typing import Literal

from flockwatch.core.errors import InputError
from flockwatch.core.settings.option import option

# A rough limit on time: the ensemble runs k-means for every k up to the largest.
MAX_TOPICS = 100
Voting = Literal["cumulative", "majority", "plurality"]


@dataclass(frozen=True, kw_only=True)
class PeopleSettings:
    """Part of `Settings`."""

    link_threshold: float = option(
        0.8, "The probability from which two profiles are taken for one person.", least=0.05, most=1
    )
    link_within_networks: bool = option(False, "Let a person have several profiles on one network.")
    network_priority: str = option(
        "", "Networks, comma-separated, in the order in which they fill a merged profile."
    )
    people_from_posts: bool = option(
        False, "Count as people also the accounts that have posts but no profile."
    )
    topics: int | None = option(
        None, "The number of topics; chosen from the data if not set.", least=1, most=MAX_TOPICS
    )
    topic_min_k: int = option(
        2, "The smallest k of the k-means ensemble.", least=2, most=MAX_TOPICS
    )
    topic_max_k: int = option(
        30, "The largest k of the k-means ensemble.", least=2, most=MAX_TOPICS
    )
    topic_voting: Voting = option("cumulative", "How the ensemble's partitions vote on a topic.")
    place_weight: float = option(
        0.1, "The share of place, against skill, in the distance between people.", least=0, most=1
    )

    def check_people(self) -> None:
        """Refuse settings that contradict each other."""
        if self.topic_min_k > self.topic_max_k:
            raise InputError("topic_min_k must not be above topic_max_k")
