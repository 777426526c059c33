"""Every view in Chromium, on a running instance and in report.html."""

import csv
import re
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from playwright.async_api import expect

from flockwatch_services.cli import main
from tests.explorer.browser import NARROW, WIDE
from tests.explorer.story import LONG_ID, MARKUP, SIZE, STAR

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]


async def community_of(served, account):
    return (await served.get(f"/v1/accounts/{quote(account, safe='')}"))["community"]


@pytest.mark.parametrize(
    ("theme", "screen"), [("light", WIDE), ("dark", NARROW)], ids=["wide", "narrow"]
)
async def test_every_view_is_sound_and_shows_markup_as_text(visit, url, served, theme, screen):
    chess, star = await community_of(served, STAR), quote(STAR, safe="")
    views = {
        "map": ["3 communities", "128 accounts"],
        f"map?view=3d&community={chess}": ["Leaders", MARKUP],
        "communities": ["Cohesion", MARKUP],
        f"communities/{chess}": [MARKUP, "gambit", "Size over time", "Share of ties"],
        "accounts": ["PageRank", MARKUP, LONG_ID],
        f"accounts/{star}": [f"Zoë {MARKUP}", "Min. followers", "mastodon", "Who to follow"],
        f"accounts/{LONG_ID}": ["Attributes", "20.5", MARKUP],
        "attributes?name=club": [MARKUP, "80% (24)", "120 accounts have a value"],
        "attributes?name=age": ["Median", "49.5"],
        f"influence/{star}": [MARKUP, "Level 1"],
        "segments": [MARKUP, "linkage", "Followers"],
        "topics": ["Nairobi", "bebop"],
        "time": ["merged into", "merges"],
        "status": ["Events stored", "Rejected events", "Making the snapshot"],
        "nowhere": ["no such page"],
    }
    visitor = await visit(url, color_scheme=theme, viewport=screen)
    for address, texts in views.items():
        await visitor.open(address, *texts)
        assert await visitor.page.locator(".injected, [role=alert]").count() == 0, address
        width = await visitor.page.evaluate("document.documentElement.scrollWidth")
        assert width <= screen["width"], address
        assert await visitor.violations() == [], address


async def test_the_policy_stops_a_script_or_request_that_got_into_the_page(visit, url):
    visitor = await visit(url)
    await visitor.open("status", "Events stored")
    outcomes = await visitor.page.evaluate("""() => Promise.allSettled([
        (async () => { document.body.innerHTML = "<b>markup</b>"; })(),
        (async () => { document.createElement("script").text = "1"; })(),
        fetch("data:,1"),
    ]).then((all) => all.map(({ status }) => status))""")
    assert outcomes == ["rejected"] * 3
    visitor.faults[:] = [
        fault for fault in visitor.faults if not re.search("Trusted|Policy", fault)
    ]


async def test_the_map_draws_filters_and_opens_a_community(visit, url, served):
    visitor = await visit(url)
    page, picture = visitor.page, visitor.page.locator(".picture")
    await visitor.open("map?links=off", "3 communities")
    await expect(picture).to_have_attribute("data-accounts", "128")
    await expect(page.locator(".group-label")).to_have_count(3)
    drawn = await picture.screenshot()
    await page.locator("canvas").evaluate("canvas => canvas.style.opacity = 0")
    assert len(drawn) > 1.1 * len(await picture.screenshot()), "the canvas is blank"

    await page.get_by_role("slider", name="Min. followers").fill("5")
    popular = (await served.get("/v1/graph", min_followers=10))["total"]
    await expect(picture).to_have_attribute("data-accounts", str(popular))
    await page.get_by_role("slider", name="Min. followers").fill("0")
    await page.locator(".disc").first.click(force=True)
    await expect(picture).to_have_attribute("data-accounts", str(2 * SIZE))
    await visitor.sees("All communities")

    label = page.locator(".account-label").first
    name, box = await label.inner_text(), await label.bounding_box()
    await page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 6)
    await expect(page.get_by_role("tooltip")).to_contain_text(name)
    await page.mouse.down()
    await page.mouse.up()
    await expect(page.get_by_role("heading", level=1)).to_have_text(name)


async def test_the_3d_map_turns_pans_and_zooms_by_mouse_and_keyboard(visit, served):
    visitor = await visit(f"{served.url}/")
    page, disc = visitor.page, visitor.page.locator(".disc").first
    await visitor.open("map?view=3d", "3 communities")
    home = await disc.get_attribute("cx")

    async def drag(button):
        await page.mouse.down(button=button)
        await page.mouse.move(460, 330)
        await page.mouse.up(button=button)

    async def zoom_over_a_label():
        await page.locator(".group-label").last.hover()
        await page.mouse.wheel(0, -200)

    moves = [lambda: drag("left"), lambda: drag("right"), lambda: page.mouse.wheel(0, -200)]
    moves.append(zoom_over_a_label)
    moves += [
        lambda key=key: page.keyboard.press(key) for key in ("ArrowLeft", "Shift+ArrowLeft", "+")
    ]
    await page.locator("canvas").focus()
    for move in moves:
        await page.locator("canvas").hover(position={"x": 10, "y": 10})
        await move()
        await expect(disc).not_to_have_attribute("cx", home)
        await page.keyboard.press("0")
        await expect(disc).to_have_attribute("cx", re.compile(f"^{home[:6]}"))
    await page.get_by_role("radio", name="PCA").check()
    await visitor.sees("of the variance")


async def test_search_by_keyboard_leads_to_an_account(visit, url):
    visitor = await visit(url)
    page = visitor.page
    await visitor.open("accounts", "PageRank")
    await page.keyboard.type("/ZOE")
    await expect(page.get_by_role("option").first).to_contain_text(MARKUP)
    assert await visitor.violations() == []
    await page.keyboard.press("Escape")
    await page.keyboard.type("jazz 1")
    await expect(page.get_by_role("option").first).to_contain_text("jazz_1")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await visitor.sees("jazz_1 · mastodon", "Linked profiles")
    assert page.url.endswith("#/accounts/jazz_1?network=mastodon")


async def test_the_cut_moves_by_keyboard_and_by_dragging(visit, url):
    visitor = await visit(url)
    page, cut = visitor.page, visitor.page.get_by_role("slider", name="Cut")
    await visitor.open("segments", "linkage")
    await cut.press("End")
    await expect(cut).to_have_attribute(
        "aria-valuetext", f"{await page.locator('.leaf').count()} groups"
    )
    await page.locator(".cut circle").hover()
    await page.mouse.down()
    await page.mouse.move(0, 300)
    await expect(cut).to_have_attribute("aria-valuetext", "1 group")


async def test_a_community_is_exported(visit, url, served):
    visitor = await visit(url)
    await visitor.open(f"communities/{await community_of(served, STAR)}", "Leaders")
    async with visitor.page.expect_download() as download:
        await visitor.page.get_by_text("Export").click()
        if url.startswith("http"):
            await visitor.page.get_by_role("link", name="CSV").click()
    text = (await (await download.value).path()).read_text(encoding="utf-8")
    accounts = {line["account"]: line for line in csv.DictReader(text.splitlines())}
    assert len(accounts) == SIZE
    assert (accounts[STAR]["age"], accounts[STAR][f"attribute_{MARKUP}"]) == ("20.5", "true")


async def test_the_report_says_what_the_api_says(visit, served, analysed):
    urls = f"{served.url}/", (analysed / "report.html").as_uri()
    visitors = [await visit(url) for url in urls]
    chess = await community_of(served, STAR)
    views = {
        "communities": "Cohesion",
        f"communities/{chess}": "Share of ties",
        "accounts?from=25": "50 of 128",
        f"influence/{LONG_ID}?snapshot=2": "Level 1",
        "segments": "Followers",
        "time": "merged into",
    }
    for address, text in views.items():
        for visitor in visitors:
            await visitor.open(address, text)
        said = [each.page.locator("main :is(table, .figures, .chart)") for each in visitors]
        assert await said[0].all_text_contents() == await said[1].all_text_contents(), address


async def test_an_account_is_found_however_its_accents_are_encoded(visit, tmp_path):
    (tmp_path / "edges").write_text("source,target\nZo\u00eb,bo\n", encoding="utf-8")
    done = CliRunner().invoke(main, ["analyze", str(tmp_path / "edges"), "--out", str(tmp_path)])
    assert done.exit_code == 0, done.output
    visitor = await visit((tmp_path / "report.html").as_uri())
    await visitor.open("accounts/" + quote("@zoe\u0308"), "Zo\u00eb", "of 2 accounts")


async def test_the_theme_can_be_chosen_and_lasts(visit, url):
    visitor = await visit(url, color_scheme="light")
    await visitor.open("accounts", "PageRank")
    await visitor.page.get_by_role("button", name="Dark theme").click()
    await visitor.page.reload()
    await expect(visitor.page.locator("body")).to_have_css("background-color", "rgb(13, 16, 21)")


async def test_the_api_reference_needs_no_network(visit, served):
    visitor = await visit(f"{served.url}/")
    await visitor.page.goto(f"{served.url}/docs")
    await expect(visitor.page.get_by_text("/v1/graph").first).to_be_visible()
