"""report.html: the explorer, its libraries and one snapshot's data in a single file."""

import gzip
import hashlib
import posixpath
import re
from base64 import b64encode
from pathlib import Path

import msgspec

from flockwatch.queries.results import Results
from flockwatch_services.explorer.contents import report_contents
from flockwatch_services.explorer.files import STATIC, content_policy

_ENTRY = "report.js"
_IMPORT = re.compile(r'(?<= from ")\.\.?/[\w./]+\.js(?=";)')
_STYLE_SHEET = re.compile(r'rel="stylesheet" href="static/([^"]+)"')
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>flockwatch</title>
<link rel="icon" href="{icon}">
<style nonce="{nonce}">{styles}</style>
<script type="importmap" nonce="{nonce}">{modules}</script>
<script type="text/plain" id="data">{data}</script>
<script type="module" nonce="{nonce}">import "{entry}";</script>
</head>
<body><noscript>This report needs JavaScript: save it, and open it in a browser.</noscript></body>
</html>
"""


def write_report(results: Results, path: Path) -> None:
    """Users' text is compressed and in base64, so none of it is ever read as markup."""
    packed = gzip.compress(msgspec.json.encode(report_contents(results)), 1, mtime=0)
    nonce = hashlib.sha256(packed).hexdigest()  # no text in the data can know the data's own hash
    own = f"'nonce-{nonce}'"
    page = _PAGE.format(
        policy=content_policy(script=own, style=own, font="data:", img="data:"),
        nonce=nonce,
        icon=_data_url("image/svg+xml", (STATIC / "icon.svg").read_bytes()),
        styles=_styles(),
        modules=msgspec.json.encode({"imports": _modules()}).decode(),
        data=b64encode(packed).decode(),
        entry=_ENTRY,
    )
    path.write_text(page, encoding="utf-8")


def _styles() -> str:
    sheets = _STYLE_SHEET.findall(_text("index.html"))
    font = _data_url("font/woff2", (STATIC / "vendor/inter.woff2").read_bytes())
    return "".join(map(_text, sheets)).replace("../vendor/inter.woff2", font)


def _modules() -> dict[str, str]:
    """Every module that the entry point needs, as a data URL under its path."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        def imported(relative: re.Match[str]) -> str:
            return add(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0])))

        if name not in modules:
            modules[name] = ""
            source = _IMPORT.sub(imported, _text(name))
            modules[name] = _data_url("text/javascript", source.encode())
        return name

    add(_ENTRY)
    return modules


def _text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
