"""Installs flockwatch outside the checkout, with the newest dependencies allowed, and uses it.

python scripts/try_wheel.py [--python PATH] [--git]
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def install(folder: Path, python: str, from_git: bool) -> Path:
    """Returns the installed command."""
    if from_git:
        package = f"flockwatch @ git+{ROOT.as_uri()}"
    else:
        subprocess.run([*UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
        package = str(next(folder.glob("*.whl")))
    subprocess.run([*UV, "venv", "--python", python, folder / "venv"], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder / "venv", package], check=True)
    return folder / "venv/bin/flockwatch"


def try_analyze(flockwatch: Path) -> None:
    """Two rings, each of which is a community."""
    rows = [
        f"{ring}{n},{ring}{(n + step) % 9}"
        for ring in "ab"
        for n in range(9)
        for step in range(1, 7)
    ]
    Path("edges.csv").write_text("\n".join(["source,target", *rows]))
    subprocess.run([flockwatch, "analyze", "edges.csv", "--out", "results"], check=True)
    assert len(Path("results/communities.csv").read_text().splitlines()) == 3
    assert Path("results/report.html").stat().st_size > 100_000


def try_demo(flockwatch: Path) -> None:
    """Until it serves communities, topics and the explorer's files."""
    with subprocess.Popen([flockwatch, "demo", "--port", "0"], stderr=subprocess.PIPE) as demo:
        try:
            url = re.search(rb"http://\S+", demo.stderr.readline())[0].decode()
            deadline = time.monotonic() + 300
            while not json.load(urlopen(f"{url}/v1/communities"))["total"]:
                assert time.monotonic() < deadline
                time.sleep(0.5)
            assert json.load(urlopen(f"{url}/v1/topics"))["total"]
            scripts = re.findall(r'src="([^"]+)"', urlopen(url).read().decode())
            assert scripts
            assert all(urlopen(f"{url}/{script.lstrip('/')}").read() for script in scripts)
        finally:
            demo.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--git", action="store_true", help="install the last commit, not a wheel")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = install(Path(scratch), arguments.python, arguments.git)
        os.chdir(scratch)
        try_analyze(command)
        try_demo(command)
    print("the installed package works")
