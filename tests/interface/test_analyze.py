import subprocess
import sys
from datetime import datetime

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_array, csr_matrix

import flockwatch
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.pipeline.inputs import Inputs
from flockwatch.queries.tables import exported_tables
from tests.support.events import event, links_of

COLUMNS = {"source": [0, 0, 1], "target": [1, 2, 2], "weight": [1.0, 2.5, 1.0]}
ROWS = list(zip(*COLUMNS.values(), strict=True))
LINKS = {("retweet", str(source), str(target)): weight for source, target, weight in ROWS}
MATRIX = np.array([[0, 1, 2.5], [0, 0, 1], [0, 0, 0]])
BIG = 732822797798539264


def read(given):
    return links_of(Inputs(given).graph())


@pytest.fixture(scope="module")
def karate():
    return flockwatch.analyze(nx.karate_club_graph(), type="follow")


@pytest.mark.parametrize(
    "given",
    [
        COLUMNS,
        pl.DataFrame(COLUMNS),
        pl.LazyFrame(COLUMNS),
        pa.table(COLUMNS),
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS, index=[7, 7, 3], dtype=object),
        pd.DataFrame(COLUMNS).astype({"source": "category", "target": "Int64"}),
        pd.DataFrame(COLUMNS).set_index("source"),
        pd.DataFrame(COLUMNS).groupby(["source", "target"])["weight"].sum(),
        pd.DataFrame(ROWS),
        ROWS,
        pl.DataFrame(COLUMNS).to_dicts(),
        list(pd.DataFrame(COLUMNS).itertuples(index=False)),
        csr_array(MATRIX),
        csr_matrix(MATRIX),
        nx.DiGraph(MATRIX),
        nx.MultiDiGraph([(0, 1), (0, 2), (0, 2, {"weight": 1.5}), (1, 2)]),
        [pl.DataFrame(COLUMNS)[:1], pd.DataFrame(COLUMNS)[1:]],
    ],
    ids=lambda given: type(given).__name__,
)
def test_every_kind_of_input_gives_the_same_graph(given):
    assert read(given) == LINKS


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (pd.Series([123, None, 456]), {"123", "456"}),
        (pd.Series([BIG, None, BIG + 1], dtype="Int64"), {str(BIG), str(BIG + 1)}),
        (pd.Series([BIG + 1, pd.NA, "ann", 123.0, np.nan]), {str(BIG + 1), "ann", "123"}),
    ],
)
def test_an_id_column_with_blanks_stays_text(ids, expected):
    links = read(pd.DataFrame({"source": ids, "target": "star"}))
    assert {source for _, source, _ in links} == expected


@pytest.mark.parametrize("dtype", [float, object])
def test_ids_that_a_float_has_rounded_are_rejected_with_a_warning(dtype):
    ids = pd.Series([float(BIG), float(BIG + 1), 5.0], dtype=dtype)
    with pytest.warns(UserWarning, match="2 rejected(.|\n)*line 1.*rounded"):
        result = flockwatch.analyze(pd.DataFrame({"source": ids, "target": "star"}))
    assert result.accounts["account"].to_list() == ["5", "star"]


def test_times_and_odd_columns_of_a_data_frame():
    days = [datetime(2026, 5, 2), datetime(2026, 5, 1)]
    frame = pd.DataFrame({"type": ["follow", "unfollow"], "source": "a", "target": "b"})
    frame["extra"] = [{"a": 1}, [1, "x"]]
    for times in pd.Series(days).dt.tz_localize("Asia/Tokyo"), pd.Series(days, dtype=object):
        assert read(frame.assign(time=times)) == {("follow", "a", "b"): 1}


def test_a_graph_keeps_its_lone_nodes_names_and_both_directions():
    graph = nx.Graph([("a", "b", {"kind": "reply", "source": "a survey"})])
    graph.add_nodes_from(["lone", ("a", {"name": "Ann"})])
    made = Inputs(graph).graph()
    assert made.accounts["account", "name"].rows() == [("a", "Ann"), ("b", None), ("lone", None)]
    assert links_of(made) == {("reply", "a", "b"): 1, ("reply", "b", "a"): 1}
    assert Inputs(csr_array((3, 3))).graph().size == Inputs(nx.empty_graph(3)).graph().size == 3


@pytest.mark.parametrize(
    "given", [42, None, MATRIX, csr_array((2, 3)), pd.DataFrame([[1, 2]], columns=["a", "a"])]
)
def test_what_cannot_be_read_is_an_input_error(given):
    with pytest.raises(InputError):
        flockwatch.analyze(given)


def test_columns_can_be_named_and_settings_are_checked():
    frame = pl.DataFrame({"p": ["a"], "q": ["b"]})
    result = flockwatch.analyze(frame, source_column="q", target_column="p", type="quote")
    assert result.links.rows() == [("b", "a", "quote", 1.0)]
    with pytest.raises(InputError, match="no such setting: clusterz"):
        flockwatch.analyze(frame, clusterz=2)


def test_the_parts_are_readable_tables(karate):
    assert isinstance(karate, flockwatch.Analysis)
    for name in *exported_tables(), "rankings":
        table = getattr(karate, name)
        assert not [column for column in table.columns if column.endswith("row")]
        assert len(table.to_pandas()) == len(table.to_arrow()) == table.height
    assert karate.communities["size"].sum() == karate.accounts["community"].count()
    expected = nx.pagerank(nx.karate_club_graph(), tol=1e-10)
    ranks = dict(karate.rankings["account", "pagerank"].iter_rows())
    assert ranks == pytest.approx({str(node): rank for node, rank in expected.items()}, abs=1e-6)
    assert karate.account(33)["pagerank"] == karate.rankings["pagerank"][0]
    with pytest.raises(NotFoundError):
        karate.account("nobody")


def test_scipy_and_networkx_come_back_out(karate):
    order = [int(account) for account in karate.accounts["account"]]
    expected = nx.to_numpy_array(nx.karate_club_graph(), order)
    karate.to_scipy().data[:] = 0  # a copy
    assert (karate.to_scipy().toarray() == expected).all()
    assert karate.to_scipy("reply", "quote").nnz == 0
    graph = karate.to_networkx()
    assert graph.nodes["0"]["community"] == karate.account("0")["community"]
    assert read(graph) == {(kind, s, t): weight for s, t, kind, weight in karate.links.iter_rows()}
    assert len(karate.to_networkx(top=5)) == 5


def test_the_other_functions_take_the_result(karate):
    links = karate.links.rename({"kind": "type"})
    for ask in (
        lambda source: flockwatch.recommendations(source, "5"),
        lambda source: flockwatch.audience_segments(source).members,
        lambda source: flockwatch.ego_network(source, "0").accounts,
    ):
        assert ask(karate).equals(ask(links))


def test_the_summary_shows_names_as_text(tmp_path):
    groups = ["<script>x</script>", "a\x1b[2Jb", "c", "d"], "efgh"
    result = flockwatch.analyze([event("reply", a, b) for g in groups for a in g for b in g])
    assert "8 accounts in 2 communities" in repr(result)
    assert "\x1b" not in repr(result)
    assert "<script>" not in result._repr_html_()
    assert "&lt;script&gt;" in result._repr_html_()
    result.write(tmp_path)
    assert pl.read_csv(tmp_path / "accounts.csv").height == 8


def test_pandas_and_networkx_are_optional():
    program = """
import sys
class Absent:
    def find_spec(self, name, *rest):
        if name in ("pandas", "networkx"):
            raise ModuleNotFoundError(name)
import polars
sys.meta_path.insert(0, Absent())
import flockwatch
assert "flockwatch.pipeline.inputs" not in sys.modules
assert all(getattr(flockwatch, name) for name in dir(flockwatch))
print(flockwatch.analyze([("a", "b")]).info.accounts)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "2\n", done.stderr
