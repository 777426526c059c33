"""The manual names what exists, and all of it."""

import json
import re
import shutil
import subprocess

import pytest

from flockwatch_services.cli import main
from scripts import settings_page
from tests.docs.pages import PAGES
from tests.support.processes import SERVICES, environment
from tests.support.servers import ROOT, tool


async def test_the_api_page_lists_every_group_of_routes(api):
    text = PAGES["api"].read_text()
    for path in (await api.get("/openapi.json"))["paths"]:
        assert re.search(rf"`(POST )?{path.split('/')[2]}[`/]", text), path


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text() == settings_page.page()


def test_a_setting_in_the_env_file_reaches_every_service_of_the_compose_stack(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    given = {"FLOCKWATCH_RULE": "first", "FLOCKWATCH_WINDOW": "2"}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    command = [tool("docker-compose"), "config", "--format", "json"]
    stack = json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment({})))
    for name in SERVICES:
        assert stack["services"][name]["environment"].items() >= given.items(), name


def test_every_command_is_documented():
    text = "".join(page.read_text() for page in PAGES.values())
    assert [name for name in main.list_commands(None) if f"flockwatch {name}" not in text] == []


@pytest.mark.parametrize("page", PAGES)
def test_commands_take_the_flags_that_they_are_shown_with(page):
    shown = re.findall(r"(?:^|`|  )flockwatch ([a-z]+)([^`#|\n]*)", PAGES[page].read_text(), re.M)
    for name, rest in shown:
        if command := main.get_command(None, name):
            known = {flag for each in command.params for flag in each.opts + each.secondary_opts}
            assert set(re.findall(r"--[a-z-]+", rest)) <= known | {"--help"}, name


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_its_heading(page):
    path = PAGES[page]
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in _anchors(target.read_text()), f"{file}#{anchor}"


def _anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
