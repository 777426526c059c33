"""A Chromium page that records whatever a user should never meet."""

from urllib.parse import urlsplit

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support.servers import tool

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]
_AXE_RUN = "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""
WIDE, NARROW = {"width": 1200, "height": 720}, {"width": 360, "height": 720}
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=tool("chromium"), args=FLAGS)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append(f"script ran: {dialog.message}"))
        page.on("request", self._check_request)

    def _check_request(self, request):
        asked = urlsplit(request.url)
        own = asked.netloc == urlsplit(self.url).netloc and request.url.startswith(self.url)
        if not own and asked.scheme not in ("data", "blob"):
            self.faults.append(f"outside request: {request.url}")

    async def open(self, address, *texts):
        await self.page.goto(f"{self.url}#/{address}")
        await self.sees(*texts)

    async def sees(self, *texts):
        """Wait until the view shows these texts and has finished loading."""
        for text in texts:
            await expect(self.page.locator("main")).to_contain_text(text)
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    async def violations(self):
        """axe-core's serious and critical findings."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(Axe().axe_script)
        found = await self.page.evaluate(_AXE_RUN)
        return [
            (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
