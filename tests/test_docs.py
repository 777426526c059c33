"""The docs say what the product does."""

import asyncio
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from flockwatch_services.cli import main
from scripts import settings_page
from tests.support.processes import FLOCKWATCH, environment
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def shell_blocks(page):
    return "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))


def run_shell(script, folder):
    path = f"{Path(FLOCKWATCH).parent}{os.pathsep}{os.environ['PATH']}"
    command, variables = ["bash", "-ec", script], environment({"PATH": path})
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_first_analysis_works_as_written(tmp_path):
    printed = run_shell(shell_blocks("docs/first-analysis.md"), tmp_path)
    assert "sourdough" in printed
    assert "chess" in printed
    summary = json.loads((tmp_path / "results/summary.json").read_text())
    assert (summary["accounts"], summary["communities"], summary["snapshot"]) == (10, 2, 2)


async def test_the_api_page_works_as_written_and_lists_every_group_of_routes(api, tmp_path):
    script = shell_blocks("docs/api.md").replace("localhost:8000", api.url)
    assert '"accepted":1' in await asyncio.to_thread(run_shell, script, tmp_path)
    page = (ROOT / "docs/api.md").read_text()
    for path in (await api.get("/openapi.json"))["paths"]:
        assert re.search(rf"`(POST )?{path.split('/')[2]}[`/]", page), path


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text() == settings_page.page()


def test_every_command_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    assert [name for name in main.list_commands(None) if f"flockwatch {name}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_flags_and_links_exist(page):
    text = page.read_text()
    for name, rest in re.findall(r"(?:^|`|  )flockwatch ([a-z]+)([^`#|\n]*)", text, re.MULTILINE):
        if command := main.get_command(None, name):
            known = {
                flag for option in command.params for flag in option.opts + option.secondary_opts
            }
            assert set(re.findall(r"--[a-z-]+", rest)) <= known | {"--help"}, name
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
