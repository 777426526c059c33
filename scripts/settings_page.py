"""Writes docs/settings.md from the settings themselves: python scripts/settings_page.py"""

from dataclasses import fields
from pathlib import Path

from flockwatch.core.settings import Settings

PAGE = Path(__file__).resolve().parents[1] / "docs/settings.md"
INTRODUCTION = """# Settings

A setting `some_name` is the variable `FLOCKWATCH_SOME_NAME`, the keyword `some_name` in Python, and
the flag `--some-name` on the commands whose `--help` lists it. A flag or keyword beats a variable.
Tokens and passwords have no flag, since other users of a machine can read a command line.
"""


def page() -> str:
    """A table for each group of settings."""
    lines = [INTRODUCTION]
    for group in reversed(Settings.__bases__):
        title = group.__module__.rpartition(".")[2].capitalize()
        lines += [f"## {title}\n", "| setting | default | meaning |", "|---|---|---|"]
        for setting in fields(group):
            default = "" if setting.default in (None, "") else f"`{setting.default}`"
            lines.append(f"| `{setting.name}` | {default} | {setting.metadata['meaning']} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page())
