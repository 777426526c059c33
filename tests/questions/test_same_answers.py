"""The command line, Python and HTTP give the same answer to the same question.

Each example asks the API, and then Python and the command line, each of a stopped data folder, a
folder in use or a URL. Either all three refuse, or their tables are equal.
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import flockwatch
from flockwatch.exports.csv import write_csv
from flockwatch.queries.tables import exported_tables
from flockwatch_services.cli import main

EXAMPLES = settings(max_examples=20)
WAYS = st.tuples(*[st.sampled_from(["stopped", "in_use", "url"])] * 2)
SNAPSHOTS = st.sampled_from([None, None, None, 1, 2, 99])
COMMUNITIES = st.none() | st.integers(0, 4)
ACCOUNTS = st.builds(
    "{}t{}_{}".format, st.sampled_from(["", "@H"]), st.integers(0, 3), st.integers(0, 8)
)


def as_csv(table):
    """As it reads back from a file, which is all that the command line gives."""
    write_csv(table, file := io.BytesIO())
    return pl.read_csv(file.getvalue(), infer_schema=False)


class Asking:
    def __init__(self, state, ways, snapshot):
        self.state, self.snapshot = state, snapshot
        self.python, self.command = (
            {"url" if way == "url" else "data": getattr(state, way), "snapshot": snapshot}
            for way in ways
        )

    def http(self, path, **params):
        """The answer, or None for a refusal."""
        number = self.snapshot or self.state.get("/status").json()["snapshot"]["id"]
        answer = self.state.get(path, snapshot=number, **params)
        assert answer.status_code in (200, 404, 422), answer.text
        return answer if answer.is_success else None

    def items(self, path, field="items", **params):
        answer = self.http(path, **params)
        return answer and pl.DataFrame(answer.json()[field], infer_schema_length=None)

    def agree(self, expected, function, command, file, **flags):
        """`function` takes the source's keywords; `command` writes `file` under `out`."""
        flags = {name.strip("_"): value for name, value in (flags | self.command).items()}
        words = [f"--{n.replace('_', '-')}={v}" for n, v in flags.items() if v is not None]
        with TemporaryDirectory() as folder:
            arguments = [word.replace("out/", f"{folder}/") for word in command.split()]
            done = CliRunner().invoke(main, arguments + words, catch_exceptions=False)
            assert done.exit_code == (expected is None), done.output
            if expected is None:
                with pytest.raises(flockwatch.FlockwatchError):
                    function(**self.python)
                return
            written = pl.read_csv(Path(folder) / file, infer_schema=False)
        returned = as_csv(function(**self.python))
        assert_frame_equal(written, returned.select(written.columns))
        assert written.height == expected.height
        if written.height:
            assert_frame_equal(returned.select(expected.columns), as_csv(expected))


def only(table, *columns, **renamed):
    return table if table is None or table.is_empty() else table.select(*columns, **renamed)


@EXAMPLES
@given(WAYS, SNAPSHOTS, st.sampled_from([*exported_tables()]), COMMUNITIES, st.none() | st.just(9))
def test_tables(state, ways, snapshot, table, community, top):
    asking = Asking(state, ways, snapshot)
    answer = asking.http("/exports/parquet", table=table, community=community, top=top)
    asking.agree(
        answer and pl.read_parquet(answer.content),
        lambda **source: flockwatch.analyze(**source).table(table, community=community, top=top),
        "export --out out/t.csv",
        "t.csv",
        table=table,
        community=community,
        top_accounts=top,
    )


@settings(max_examples=6)
@given(WAYS, SNAPSHOTS)
def test_communities(state, ways, snapshot):
    asking = Asking(state, ways, snapshot)
    asking.agree(
        asking.items("/communities"),
        lambda **source: flockwatch.analyze(**source).communities,
        "analyze --out out/",
        "communities.csv",
    )


@EXAMPLES
@given(WAYS, SNAPSHOTS, ACCOUNTS | st.none(), COMMUNITIES, st.booleans(), st.integers(1, 12))
def test_recommendations(state, ways, snapshot, account, community, personal, top):
    asking = Asking(state, ways, snapshot)
    asked = {"community": community, "basis": "personal" if personal and account else "leaders"}
    listed = asking.items("/recommendations", account=account, limit=top, **asked)
    asking.agree(
        only(listed, "rank", "score", "reason", candidate="account"),
        lambda **source: flockwatch.recommendations(account=account, top=top, **asked, **source),
        "recommend --reasons --out out/r.csv",
        "r.csv",
        for_=account,
        top=top,
        **asked,
    )


@EXAMPLES
@given(
    WAYS,
    SNAPSHOTS,
    st.fixed_dictionaries(
        {},
        optional={
            "followers_of": ACCOUNTS,
            "community": st.integers(0, 4),
            "relation": st.sampled_from(["follows", "interactions"]),
            "segments": st.integers(1, 5),
            "linkage": st.sampled_from(["single", "ward"]),
            "segment_groups": st.integers(1, 3),
        },
    ),
)
def test_segments(state, ways, snapshot, asked):
    asking = Asking(state, ways, snapshot)
    asking.agree(
        asking.items("/segments", **asked),
        lambda **source: flockwatch.audience_segments(**asked, **source).segments,
        "segments --out out/",
        "segment_list.csv",
        **asked,
    )


@settings(max_examples=8)
@given(WAYS, SNAPSHOTS, ACCOUNTS, st.sampled_from([None, "interactions"]), st.integers(0, 2))
def test_ego_networks(state, ways, snapshot, account, relation, min_followers):
    asking = Asking(state, ways, snapshot)
    asked = {"relation": relation, "min_followers": min_followers, "clusters": 2}
    asking.agree(
        asking.items("/ego", "accounts", account=account, **asked),
        lambda **source: flockwatch.ego_network(account=account, **asked, **source).accounts,
        "ego --out out/",
        "ego.csv",
        of=account,
        **asked,
    )


@settings(max_examples=6)
@given(WAYS, SNAPSHOTS)
def test_influence_clusters(state, ways, snapshot):
    asking = Asking(state, ways, snapshot)
    roots = asking.items("/influence")
    members = None
    if roots is not None:
        roots = roots.sort("rank")
        lists = {root: asking.items(f"/influence/clusters/{root}") for root in roots["account"]}
        members = pl.concat(
            table.select("account", "level", root=pl.lit(root))
            for root, table in lists.items()
            if table.height
        )
    for expected, table, flag in (
        (only(roots, "rank", "size", "reach", "parent", root="account"), "roots", "--roots"),
        (members, "members", "--out"),
    ):
        asking.agree(
            expected,
            lambda table=table, **source: getattr(flockwatch.influence_clusters(**source), table),
            f"influence {flag} out/i.csv",
            "i.csv",
        )


@settings(max_examples=10)
@given(
    WAYS,
    SNAPSHOTS,
    st.sampled_from(["python", "opera", "knitting"]),
    st.sampled_from([None, "London", "Kenya", "Qqqq"]),
)
def test_people(state, ways, snapshot, skill, place):
    asking, asked = Asking(state, ways, snapshot), {"skill": skill, "place": place}
    asking.agree(
        only(asking.items("/people", **asked), "person", "handle", "place", "topic", "mentions"),
        lambda **source: flockwatch.link_people(**source).find(**asked),
        "people --out out/",
        "matches.csv",
        **asked,
    )
    if asking.snapshot != 99 and place != "Qqqq":
        subtopics = flockwatch.link_people(**asking.python).subtopics(**asked)
        assert subtopics.to_dicts() == asking.http("/topics", **asked).json()["items"]
