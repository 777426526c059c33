"""What only a running instance does, in Chromium."""

import pytest
from playwright.async_api import expect

from tests.communities.test_shown import clique
from tests.explorer import story
from tests.explorer.browser import DROP
from tests.explorer.story import MARKUP
from tests.support.api import embedded
from tests.support.events import event

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]


def forgive(visitor, text):
    """Chromium logs each refused request."""
    visitor.faults[:] = [fault for fault in visitor.faults if text not in fault]


async def test_an_empty_instance_says_how_to_feed_it_and_takes_a_dropped_file(visit, tmp_path):
    async with embedded(tmp_path) as api:
        visitor = await visit(f"{api.url}/")
        page, dialog = visitor.page, visitor.page.get_by_role("dialog")
        await visitor.open("", "flockwatch run --bluesky", f"{api.url}/v1/events")
        assert await visitor.violations() == []

        await page.evaluate(DROP, ["paper.pdf", "%PDF-1.7"])
        await expect(dialog.get_by_role("alert")).to_contain_text("paper.pdf: it is a PDF")
        assert await visitor.violations() == []
        await page.keyboard.press("Escape")

        await page.evaluate(DROP, [f"{MARKUP}.csv", "follower,followee\na,b\nb,c\n,c\n"])
        await dialog.get_by_role("button", name="Import").click()
        await expect(dialog).to_contain_text("2 follow; 1 line rejected")
        await expect(dialog).to_contain_text(f"{MARKUP}.csv, line 4")
        await dialog.get_by_role("button", name="Done").click()
        await expect(page.locator(".picture")).to_have_attribute("data-accounts", "3")

        empty_views = {
            "influence": "No influence clusters",
            "topics": "No topics",
            "time": "No communities were found",
            "segments": "Segments",
            "communities": "Communities",
            "accounts/c": "It follows nobody",
            "status": f"{MARKUP}.csv, line 4",
        }
        for address, text in empty_views.items():
            await visitor.open(address, text)
        await page.goto("about:blank")


async def test_an_earlier_snapshot_shows_its_own_figures(visit, tmp_path):
    async with embedded(tmp_path) as api:
        await api.load(clique("jay", 6) + clique("owl", 5))
        await api.load([event("follow", fan, "jay0") for fan in "de"])
        visitor = await visit(f"{api.url}/")
        await visitor.open("accounts/jay0?snapshot=1", "of 11 accounts")
        await visitor.open("communities?snapshot=1", "Leaders")
        await expect(visitor.page.locator("main")).not_to_contain_text("Growth")
        await visitor.page.goto("about:blank")


async def test_a_new_snapshot_arrives_and_the_user_keeps_their_place(visit, served):
    visitor = await visit(f"{served.url}/")
    page, canvas = visitor.page, visitor.page.locator("canvas")
    await visitor.open("map", "128 accounts")
    disc = page.locator(".disc").first
    home = float(await disc.get_attribute("r"))
    await canvas.press("+")
    await expect(disc).not_to_have_attribute("r", str(home))
    before = [float(await disc.get_attribute(name)) for name in ("cx", "cy")]
    await served.load([event("follow", "newcomer", f"jazz_{n}") for n in range(1, 9)])
    await visitor.sees("129 accounts")
    assert [float(await disc.get_attribute(name)) for name in ("cx", "cy")] == pytest.approx(
        before, abs=2
    )
    assert float(await disc.get_attribute("r")) > 1.3 * home
    await expect(canvas).to_be_focused()


async def test_the_slider_goes_back_to_before_the_merge(visit, served):
    visitor = await visit(f"{served.url}/")
    page = visitor.page
    await visitor.open("time", "merged into")
    await page.get_by_role("slider", name="Snapshot").press("Home")
    await expect(page.locator(".disc")).to_have_count(len(story.THEMES))
    await page.get_by_role("link", name="Communities").click()
    await visitor.sees("You are looking at snapshot 1")
    await expect(page.locator("tbody tr")).to_have_count(4)
    await page.get_by_role("link", name="Follow the latest").click()
    await expect(page.locator("tbody tr")).to_have_count(3)
    (merge,) = await served.all("/v1/changes", kind="merge")
    await visitor.open(f"communities/{merge['community']}", "not in this snapshot", "merged into")


async def test_a_community_is_renamed_and_gets_its_name_back(visit, served):
    visitor = await visit(f"{served.url}/")
    page, heading = visitor.page, visitor.page.get_by_role("heading", level=1)
    largest = (await served.all("/v1/communities"))[0]
    await visitor.open(f"communities/{largest['community']}", "Leaders")
    await page.get_by_role("button", name="Rename").press("Enter")
    await page.keyboard.insert_text(MARKUP)
    await page.keyboard.press("Enter")
    await expect(heading).to_have_text(MARKUP)
    assert (await served.all("/v1/communities"))[0]["name"] == MARKUP
    await page.get_by_role("button", name="Rename").click()
    await page.get_by_role("button", name="Use the automatic name").click()
    await expect(heading).to_have_text(largest["name"])


async def test_a_cell_of_the_skill_chart_lists_its_people(visit, served):
    visitor = await visit(f"{served.url}/")
    await visitor.open("topics", "Nairobi")
    await visitor.page.get_by_role("textbox", name="Skills").fill("bebop, mulch")
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.page.locator(".grid thead")).to_have_text("Placebebopmulch")
    await visitor.page.locator(".grid tr", has_text="Tokyo").get_by_role("link").first.click()
    await visitor.sees("bebop in Tokyo", "8 of 10")


async def test_loading_failing_and_recovering(visit, served):
    visitor = await visit(f"{served.url}/")
    page, held = visitor.page, []
    await visitor.open("accounts/nobody", "Not found", "No account 'nobody'")
    await page.route("**/v1/rankings*", lambda route: held.append(route), times=1)
    async with page.expect_request("**/v1/rankings*"):
        await page.get_by_role("link", name="Accounts").click()
    await expect(page.get_by_role("status")).to_have_text("Loading…")
    await held[0].fulfill(status=503, json={"detail": "the store is away"})
    await visitor.sees("The store is away")
    assert await visitor.violations() == []
    await page.get_by_role("button", name="Try again").click()
    await visitor.sees("Jazz 1")

    await page.context.set_offline(True)
    await expect(page.get_by_role("alert")).to_contain_text("flockwatch is not answering")
    await visitor.sees("Jazz 1")
    await page.context.set_offline(False)
    await expect(page.get_by_role("alert")).to_have_count(0)
    forgive(visitor, "Failed to load resource")
