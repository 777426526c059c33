import shutil

import pytest
import pytest_asyncio
from click.testing import CliRunner
from playwright.async_api import async_playwright

from flockwatch_services.cli import main
from tests.explorer import story
from tests.explorer.browser import WIDE, Visitor, launch
from tests.support.api import embedded
from tests.support.events import json_lines


@pytest.fixture(scope="session")
def analysed(tmp_path_factory):
    """A folder with the `data` of two runs of `analyze`, and the report of the second."""
    folder = tmp_path_factory.mktemp("story")
    for name, events in ("beginning", story.beginning()), ("merger", story.merger()):
        (folder / name).write_bytes(json_lines(events))
        files = [folder / "beginning", folder / name]
        arguments = ["analyze", *dict.fromkeys(files), "--out", folder, "--data", folder / "data"]
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    return folder


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def served(analysed, tmp_path_factory):
    """An instance on a copy of that data."""
    data = shutil.copytree(analysed / "data", tmp_path_factory.mktemp("served") / "data")
    async with embedded(data) as instance:
        await instance.caught_up()
        yield instance


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright, await launch(playwright) as chromium:
        yield chromium


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser):
    """Makes visitors, and fails the test if any met a console error or an outside request."""
    visitors = []

    async def visitor(url, **options):
        page = await browser.new_page(**{"viewport": WIDE, "reduced_motion": "reduce", **options})
        visitors.append(Visitor(page, url))
        return visitors[-1]

    yield visitor
    faults = [fault for each in visitors for fault in each.faults]
    for each in visitors:
        await each.page.context.close()
    assert faults == []


@pytest.fixture(params=["served", "report"])
def url(request, served, analysed):
    """Both homes of the same views."""
    return f"{served.url}/" if request.param == "served" else (analysed / "report.html").as_uri()
