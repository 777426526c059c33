"""A generated stream in which communities grow, merge and split. Every account is made up."""

from collections import deque
from collections.abc import Iterator

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int64s
from flockwatch.model.events.profile import Profile
from flockwatch.model.events.times import DAY

DAYS = 49  # the seven weeks of the story
MERGE_DAY, SPLIT_DAY = 14, 28  # cycling and running join up; baking and gardening part

_THEMES = {
    "astronomy": "telescope nebula galaxy eclipse comet orbit #astronomy #nightsky",
    "cycling": "peloton gravel climb derailleur sprint velodrome #cycling #endurance",
    "running": "marathon trail tempo ultra intervals parkrun #running #endurance",
    "baking": "sourdough starter crumb pastry oven proofing #baking #homemade",
    "gardening": "compost seedling tomatoes mulch pruning harvest #gardening #homemade",
    "chess": "gambit endgame blitz opening checkmate grandmaster #chess #puzzle",
    "jazz": "saxophone bebop quartet improvisation swing vinyl #jazz #livemusic",
    "birding": "warbler migration binoculars wetland plumage heron #birding #wildlife",
    "robotics": "servo lidar actuator firmware gripper python #robotics #makers",
}
# The accounts of each theme. These numbers, and those below, are made up to tell the story.
_SIZES = (420, 260, 240, 230, 210, 300, 200, 160, 380)
_PLACES = ("London, UK", "NYC", "Berlin", "São Paulo", "Nairobi", "Tokyo", "Toronto", "Sydney")
_SUBCOMMUNITIES = 3  # within each theme
_FOLLOW_DAYS = 7
_DAILY_FOLLOWS, _DAILY_INTERACTIONS = 1.2, 3.0  # for each account
_TYPE_SHARES = {"retweet": 0.7, "reply": 0.2, "mention": 0.1}
# The links that go anywhere, that stay in the subcommunity, and that stay in the community.
_SCOPE_SHARES = (0.05, 0.2, 0.75)
# Popularity falls with an account's place in its theme, by the Zipf-Mandelbrot law.
_ZIPF_OFFSET, _ZIPF_EXPONENT = 3.0, 0.8
_FIRST_IN_ROBOTICS = 80  # the members that it starts with
_ON_TWO_NETWORKS = 10  # the most popular accounts of each theme


class Demo:
    """The same events for the same seed and `end`, the time at which the story is over."""

    def __init__(self, end: int, seed: int = 0) -> None:
        self._start = end - DAYS * DAY
        self._random = np.random.default_rng(seed)
        self._theme = np.arange(len(_THEMES)).repeat(_SIZES)
        self._place_in_theme = np.concatenate([np.arange(size) for size in _SIZES])
        self._popularity = 1 / (self._place_in_theme + _ZIPF_OFFSET) ** _ZIPF_EXPONENT
        names = np.array(list(_THEMES))[self._theme]
        self._ids = pl.Series(
            [f"{a}_{n}" for a, n in zip(names, self._place_in_theme, strict=True)]
        )
        self._words = np.array([words.split() for words in _THEMES.values()])
        # Robotics starts small and gains members every day.
        late = self._theme == list(_THEMES).index("robotics")
        self._joins = np.where(
            late, (self._place_in_theme - _FIRST_IN_ROBOTICS) * DAYS // _SIZES[-1], 0
        ).clip(0)

    def story(self) -> Iterator[pl.DataFrame]:
        """The raw events of each day. Follows are undone after a week, so that links can fade."""
        follows: deque[pl.DataFrame] = deque()
        for day in range(DAYS):
            start = self._start + day * DAY
            follows.append(
                self._links(day, _DAILY_FOLLOWS, start, DAY).with_columns(type=pl.lit("follow"))
            )
            events = [
                self._profiles(day),
                self.chatter(day, _DAILY_INTERACTIONS, start, DAY),
                follows[-1],
            ]
            if len(follows) > _FOLLOW_DAYS:
                later = pl.col("time") + _FOLLOW_DAYS * DAY
                events.append(follows.popleft().with_columns(later, type=pl.lit("unfollow")))
            yield pl.concat(events, how="diagonal").with_row_index("line", 1)

    def chatter(self, day: int, per_account: float, start: int, span: int) -> pl.DataFrame:
        """Interactions as they are on `day`, at times from `start` to `start + span`."""
        links = self._links(day, per_account, start, span)
        picks = self._random.integers(self._words.shape[1], size=(links.height, 3))
        texts = [
            " ".join(words) for words in self._words[links["theme"].to_numpy()[:, None], picks]
        ]
        types = self._random.choice(list(_TYPE_SHARES), links.height, p=list(_TYPE_SHARES.values()))
        return links.with_columns(type=pl.Series(types), text=pl.Series(texts))

    def _links(self, day: int, per_account: float, start: int, span: int) -> pl.DataFrame:
        members = np.flatnonzero(self._joins <= day)
        sources = self._random.choice(members, max(1, round(per_account * len(members))))
        community = self._communities(day)
        subcommunity = community * _SUBCOMMUNITIES + self._place_in_theme % _SUBCOMMUNITIES
        scope = self._random.choice(len(_SCOPE_SHARES), len(sources), p=_SCOPE_SHARES)
        targets = np.empty_like(sources)
        for choice, groups in enumerate([np.zeros_like(community), subcommunity, community]):
            chosen = scope == choice
            targets[chosen] = self._popular_peers(sources[chosen], members, groups)
        times = start + self._random.integers(span, size=len(sources))
        ends = {"source": self._ids[sources], "target": self._ids[targets]}
        return pl.DataFrame({**ends, "time": times, "theme": self._theme[targets]})

    def _communities(self, day: int) -> Int64s:
        number = {name: place for place, name in enumerate(_THEMES)}
        communities = np.arange(len(_THEMES))
        if day >= MERGE_DAY:
            communities[number["running"]] = number["cycling"]
        if day < SPLIT_DAY:
            communities[number["gardening"]] = number["baking"]
        return communities[self._theme]

    def _popular_peers(self, sources: Int64s, members: Int64s, groups: Int64s) -> Int64s:
        targets = np.empty_like(sources)
        for group in np.unique(groups[sources]):
            peers, asking = members[groups[members] == group], groups[sources] == group
            chances = self._popularity[peers] / self._popularity[peers].sum()
            targets[asking] = self._random.choice(peers, int(asking.sum()), p=chances)
        return targets

    def _profiles(self, day: int) -> pl.DataFrame:
        """Those who join on `day`. The best known have a profile on a second network too."""
        rows = []
        for account in np.flatnonzero(self._joins == day).tolist():
            handle = self._ids[account]
            profile = Profile(
                name=handle.replace("_", " ").title(),
                location=self._random.choice(_PLACES).item(),
                bio=", ".join(
                    self._random.choice(self._words[self._theme[account]][:6], 3, replace=False)
                ),
            ).as_text()
            networks = (
                [None, "mastodon"] if self._place_in_theme[account] < _ON_TWO_NETWORKS else [None]
            )
            rows += [("profile", handle, network, profile) for network in networks]
        schema = dict.fromkeys(["type", "source", "network", "text"], pl.String)
        return pl.DataFrame(rows, schema, orient="row").with_columns(
            time=pl.lit(self._start + day * DAY, pl.Int64)
        )
