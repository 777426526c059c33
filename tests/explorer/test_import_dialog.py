"""The dialog that shows how a file would be read, before anything is stored."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.explorer.browser import DROP
from tests.explorer.story import MARKUP
from tests.support.api import embedded

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]


async def dropped(visit, api, name, text):
    visitor = await visit(f"{api.url}/")
    await visitor.open("status", "Status")
    await visitor.page.evaluate(DROP, [name, text])
    return visitor, visitor.page.get_by_role("dialog")


async def accepted(api):
    return (await api.caught_up("events"))["events"]["accepted"]


async def test_a_doubt_is_settled_in_the_dialog_and_only_then_is_anything_stored(visit, tmp_path):
    rows = f"source,target,time,boss\nana,ben,01/02/2024,cleo\nben,{MARKUP[:10]},03/02/2024,dee\n"
    async with embedded(tmp_path) as api:
        visitor, dialog = await dropped(visit, api, "a.csv", rows)
        await expect(dialog.get_by_role("alert")).to_contain_text("“Day first” or “Month first”")
        await expect(dialog.locator(".asked")).to_contain_text(["Dates"])
        await expect(dialog.get_by_role("button", name="Import")).to_be_disabled()

        await dialog.get_by_label("Dates").select_option("Day first")
        first = dialog.get_by_role("row").nth(1).get_by_role("cell")
        await expect(first).to_have_text(["retweet", "ana", "ben", "2024-02-01 00:00:00"])
        await expect(dialog).to_contain_text("(see “Type of row”)")
        assert await visitor.violations() == []

        await dialog.get_by_label("Target column").select_option("boss")
        await dialog.get_by_label("Type of row").select_option("Follow")
        await expect(first).to_have_text(["follow", "ana", "cleo", "2024-02-01 00:00:00"])
        roles = dialog.get_by_role("list", name="Columns").get_by_role("listitem")
        used = ["source → source", "time → time", "boss → target", "1 column not used"]
        await expect(roles).to_have_text(used)
        await expect(dialog).not_to_contain_text("--")
        assert await accepted(api) == 0

        await dialog.get_by_role("button", name="Import").click()
        await dialog.get_by_role("button", name="Done").click()
        await api.caught_up()
        links = await api.all("/v1/tables/links")
        assert [(each["kind"], each["target"]) for each in links] == [
            ("follow", "cleo"),
            ("follow", "dee"),
        ]

        await visitor.page.evaluate(DROP, ["b.csv", "who,party\nana,Green\nzed,Red\n"])
        await dialog.get_by_label("The file holds").select_option("My own attributes")
        await expect(first).to_have_text(["profile", "ana", "party: Green"])
        await dialog.get_by_role("button", name="Import").click()
        await dialog.get_by_role("button", name="Done").click()
        await visitor.page.get_by_role("link", name="Attributes").click()
        await visitor.sees("1 of their rows match none")
        await visitor.page.goto("about:blank")


async def test_escape_drops_a_preview_and_waits_for_the_receipt_of_an_import(visit, tmp_path):
    async with embedded(tmp_path) as api:
        visitor, dialog = await dropped(visit, api, "a.csv", "follower,followee\na,b\n")
        page, released = visitor.page, asyncio.Event()
        await expect(dialog).to_contain_text("1 follow")
        await page.keyboard.press("Escape")
        await expect(dialog).to_have_count(0)
        assert await accepted(api) == 0

        async def held(route):
            await released.wait()
            await route.continue_()

        await page.route(lambda url: "/v1/files?" in url, held)
        await page.evaluate(DROP, ["a.csv", "follower,followee\na,b\n"])
        await dialog.get_by_role("button", name="Import").click()
        for _ in range(3):  # Chromium lets a page refuse only the first
            await expect(dialog).to_contain_text("Its receipt will appear here")
            await page.keyboard.press("Escape")
        released.set()
        await expect(dialog).to_contain_text("Imported a.csv")
        assert await accepted(api) == 1
        await page.goto("about:blank")
