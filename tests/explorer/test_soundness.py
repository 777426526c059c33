"""What the views say of how sound the communities are, and when there are none."""

from dataclasses import replace

import polars as pl
import pytest
from playwright.async_api import expect

import flockwatch
from flockwatch_services.explorer.report import write_report
from tests.communities.test_shown import FLOCKS
from tests.communities.unstructured import random_retweets
from tests.explorer.browser import NARROW
from tests.support.api import embedded
from tests.support.commands import command
from tests.support.events import json_lines

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

NONE, CHANCE = "No communities were found", "These 3 communities are no better than chance"


async def analysed(folder, *flags):
    (folder / "events").write_bytes(json_lines(random_retweets()))
    await command("analyze", folder / "events", "--data", folder / "data", "--out", folder, *flags)
    return (folder / "report.html").as_uri()


async def test_every_view_says_that_none_were_found_and_leads_on(visit, tmp_path):
    report = await analysed(tmp_path)
    async with embedded(tmp_path / "data") as api:
        for url in f"{api.url}/", report:
            visitor = await visit(url)
            page = visitor.page
            await visitor.open("accounts/u1", NONE.lower(), "PageRank")
            for address in "communities", "communities/0", "time", "map?view=3d", "map":
                await visitor.open(address, NONE, "shuffled at random")
                assert await page.locator("[role=alert]").count() == 0, address
                assert await visitor.violations() == [], address
            await expect(page.locator(".picture")).to_have_attribute("data-accounts", "300")
            await expect(page.locator(".disc, .group-label")).to_have_count(0)
            await page.get_by_role("link", name="influence clusters").click()
            await visitor.sees("Level 1")
            await visitor.open("communities", NONE)
            await page.get_by_role("link", name="rankings").click()
            await visitor.sees("25 of 300")
            await page.goto("about:blank")


async def test_a_number_of_communities_that_was_asked_for_is_called_chance(visit, tmp_path):
    visitor = await visit(await analysed(tmp_path, "--clusters", 3), viewport=NARROW)
    for address in "map", "communities", "map?community=0", "time", "communities/0", "accounts/u1":
        await visitor.open(address, CHANCE)
        width = await visitor.page.evaluate("document.documentElement.scrollWidth")
        assert width <= NARROW["width"], address


@pytest.mark.parametrize(("stability", "shown"), [(0.84, "0.84"), (None, "not measured")])
async def test_stability_is_shown_if_it_was_measured(visit, tmp_path, stability, shown):
    result = flockwatch.analyze(FLOCKS)
    stored = result.snapshot.tables["communities"]
    stored = stored.with_columns(stability=pl.lit(stability, pl.Float64))
    snapshot = replace(result.snapshot, tables=result.snapshot.tables | {"communities": stored})
    write_report(replace(result, snapshot=snapshot), tmp_path / "report.html")
    visitor = await visit((tmp_path / "report.html").as_uri())
    await visitor.open(f"communities/{result.communities['community'][0]}", shown, "Talked about")
    await visitor.open("communities", "22 accounts are in a community, and 5 in none")
    column = visitor.page.get_by_role("columnheader", name="Stability")
    await expect(column).to_have_count(int(stability is not None))
