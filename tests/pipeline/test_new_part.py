"""One new file adds an analysis: it is computed for an existing folder, exported and erased."""

import io
import json
import re
import sys
from contextlib import closing

import polars as pl
import pytest
from playwright.async_api import async_playwright

import flockwatch
from flockwatch.core.errors import NewerFormatError
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import LAST_KIND
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline import parts
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.published import as_declared
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from tests.explorer.browser import Visitor, launch
from tests.support.api import embedded
from tests.support.commands import run
from tests.support.events import event, graph_of_events
from tests.support.servers import ROOT

FAVOURITES = re.search(r"```py\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text(), re.S)[1]
CLIQUES = [
    event("retweet", f"{team}{a}", f"{team}{b}", weight=3 if b == (a + 1) % 5 else 1)
    for team in ("red", "blue")
    for a in range(5)
    for b in range(5)
    if a != b
]
EXPECTED = {f"{t}{n}": f"{t}{(n + 1) % 5}" for t in ("red", "blue") for n in range(5)}


@pytest.fixture
def add_part(tmp_path, monkeypatch):
    """As if the file lay in `parts/`."""
    name = f"{parts.__name__}.favourites"

    def add(text=FAVOURITES):
        (folder := tmp_path / f"parts-{len(parts.__path__)}").mkdir()
        (folder / "favourites.py").write_text(text)
        monkeypatch.setattr(parts, "__path__", [str(folder), *parts.__path__])
        sys.modules.pop(name, None)

    yield add
    sys.modules.pop(name, None)


@pytest.fixture
def folder(tmp_path):
    """It has one snapshot, from before the part existed, with settings of its own."""
    flockwatch.analyze(CLIQUES, data=tmp_path / "data", clusters=3)
    return tmp_path / "data"


def changed(*replacements):
    text = FAVOURITES
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def favourites(table):
    return dict(table["account", "favourite"].rows())


def test_a_question_computes_it_for_an_existing_folder_and_changes_nothing_else(folder, add_part):
    before = flockwatch.analyze(data=folder)
    add_part()
    after = flockwatch.analyze(data=folder)
    assert favourites(after.table("favourites")) == EXPECTED
    assert after.accounts["targets"].to_list() == [4] * 10
    assert after.info.summary == before.info.summary | {"fans": 10}
    assert after.info.seconds.keys() == {"graph", "favourites"}
    assert after.accounts.drop("targets").equals(before.accounts)
    assert after.communities.equals(before.communities)
    assert (after.info.id, flockwatch.analyze(data=folder).info.id) == (2, 2)
    with pytest.raises(flockwatch.InputError, match="no table 'favourites'"):
        flockwatch.analyze(data=folder, snapshot=1).table("favourites")


def test_every_export_has_it(folder, add_part, tmp_path):
    add_part()
    run("analyze", "--data", folder, "--out", tmp_path / "out")
    assert favourites(pl.read_csv(tmp_path / "out/favourites.csv")) == EXPECTED
    assert "targets" in pl.read_csv(tmp_path / "out/accounts.csv").columns
    run("export", "--data", folder, "--out", tmp_path / "all.json")
    lines = json.loads((tmp_path / "all.json").read_text())["favourites"]
    assert favourites(pl.DataFrame(lines)) == EXPECTED
    part = flockwatch.analyze(data=folder)
    top = part.table("favourites", top=3)["account"]
    assert top.to_list() == part.table("accounts", top=3)["account"].to_list()


@pytest.mark.browser
async def test_the_explorer_and_the_report_show_it(folder, add_part, tmp_path):
    add_part()
    run("analyze", "--data", folder, "--out", tmp_path)
    async with (
        embedded(folder, clusters=3) as api,
        async_playwright() as playwright,
        await launch(playwright) as browser,
    ):
        await api.caught_up()
        for url in f"{api.url}/", (tmp_path / "report.html").as_uri():
            visitor = Visitor(await browser.new_page(), url)
            await visitor.open("status", "Events stored")
            await visitor.page.get_by_role("link", name="Tables").click()
            await visitor.sees("Favourites", "red4")
            cells = await visitor.page.locator("td").all_text_contents()
            assert dict(zip(cells[::3], cells[1::3], strict=True)) == EXPECTED
            assert (await visitor.violations(), visitor.faults) == ([], [])


async def test_a_running_instance_computes_serves_and_erases_it(folder, add_part):
    add_part()
    async with embedded(folder, clusters=3) as api:
        await api.caught_up()
        assert (await api.get("/v1/tables"))["plain"] == ["favourites"]
        assert favourites(pl.DataFrame(await api.all("/v1/tables/favourites"))) == EXPECTED
        await api.load([event("erase", "red1")])

        async def retained():
            answer = await api.client.get("/v1/exports/csv?table=favourites&snapshot=2")
            return favourites(pl.read_csv(io.BytesIO(answer.content)))

        remaining = {a: None if b == "red1" else b for a, b in EXPECTED.items() if a != "red1"}
        assert await retained() == remaining
    flockwatch.analyze([], data=folder, clusters=3)  # finishes the rewriting, if it was cut short
    with closing(SqliteStore(folder)) as store:
        snapshots = SnapshotStore(store)
        stored = snapshots.load(snapshots.catalogue().entry(2))
    ids, table = stored.accounts["account"], stored.tables["favourites"]
    assert (
        dict(zip(ids[table["row"]], ids.gather(table["favourite_row"]), strict=True)) == remaining
    )


def test_a_new_version_is_computed_and_an_earlier_snapshot_gets_its_column_as_null(
    folder, add_part
):
    add_part()
    flockwatch.analyze(data=folder)
    second = FAVOURITES.replace("version=1", "version=2").replace("Float64}", 'Float64, "n": int}')
    add_part(second.replace('"pagerank": ranks', '"pagerank": ranks, "n": targets'))
    assert flockwatch.analyze(data=folder).table("favourites")["n"].to_list() == [4] * 10
    earlier = flockwatch.analyze(data=folder, snapshot=2).table("favourites")
    assert (favourites(earlier), earlier["n"].count()) == (EXPECTED, 0)


def test_what_a_part_no_longer_declares_is_gone_from_the_next_snapshot(folder, add_part):
    add_part()
    flockwatch.analyze(data=folder)
    add_part(changed(("version=1", "version=2"), ("fans", "linkers"), ('"row"', '"fan_row"')))
    after = flockwatch.analyze(data=folder)
    assert ("fans" in after.info.summary, after.info.summary["linkers"]) == (False, 10)
    assert dict(after.table("favourites")["fan", "favourite"].rows()) == EXPECTED
    with pytest.raises(flockwatch.InputError, match="no table 'favourites'"):
        flockwatch.analyze(data=folder, snapshot=2).table("favourites")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('": table}', '": table, "more": table}', r"does not declare \['more'\]"),
        ('["fans"]', "[]", r"does not declare \['fans'\]"),
        ("links.argmax(axis=1)", "links.argmax(axis=1) - 1", "no row of accounts"),
        ('index("row")', 'index("row", 1)', "no row of accounts"),
        (
            "filter(targets > 0)",
            "with_columns(row=pl.lit(None, int))",
            "is an OWNER, and has nulls",
        ),
        ("targets.to_frame()", "targets[1:].to_frame()", "9 lines for 10 accounts"),
        ('"pagerank": pl.Float64', '"pagerank": pl.Int32', "has fractions"),
        ("table.height", "ranks.to_numpy()[0].astype('f')", "unsupported"),
        ('needs=["pagerank"]', "needs=[]", "pagerank is not among the part's needs"),
        ('needs=["pagerank"]', 'needs=["rank"]', "needs rank, and there is no such part"),
        ("def compute", "def work", "has no `compute`"),
        ('"targets"', '"key"', "column 'key'"),
        ('"targets"', '"community"', "column 'community'"),
        ('"targets"', '"size"', "column 'size'"),
        ('{"favourites"', '{"links"', "table 'links'"),
        ('export="favourites"', 'export="people"', "export 'people'"),
        ('"fans"', '"accounts"', "summary key 'accounts'"),
        ('{"targets": pl.Int32}', '{"best_row": OWNER}', "must be RELATED"),
        ('"pagerank": pl.Float64', '"favourite": pl.Float64', "two columns 'favourite'"),
        ("pl.Float64", "pl.Struct({'a': int})", "CSV cannot hold"),
        ("export=", 'group="community", export=', "has a group"),
        ('"favourite_row": RELATED', '"favourite_row": pl.Int32', "are OWNER or RELATED"),
        ('"favourite_row": RELATED', '"favourite": RELATED', "are OWNER or RELATED"),
    ],
)
def test_a_mistake_in_a_part_is_named_and_never_published(folder, add_part, old, new, complaint):
    add_part(changed((old, new)))
    with pytest.raises((TypeError, ValueError), match=complaint):
        flockwatch.analyze(data=folder)
    with closing(SqliteStore(folder)) as store:
        assert SnapshotStore(store).catalogue().latest.info.id == 1


def test_a_snapshot_with_a_later_releases_type_of_link_is_refused():
    snapshot = build_snapshot(graph_of_events(CLIQUES), Settings(), only=[])
    links = snapshot.tables["links"].with_columns(kind=pl.lit(LAST_KIND + 1, pl.UInt8))
    with pytest.raises(NewerFormatError, match="upgrade flockwatch"):
        as_declared(Snapshot(snapshot.info, {**snapshot.tables, "links": links}))
