"""Every written file appears whole or not at all."""

import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import flockwatch
from flockwatch.core.files import draft_files, draft_folder, replacing
from tests.support.commands import run

WRITER = """
import os, sys
from pathlib import Path
from flockwatch.core.files import replacing
with replacing(Path(sys.argv[1])) as file:
    file.write(b"new")
    file.flush()
    if sys.argv[2:]:
        os.kill(os.getpid(), 9)
"""
COMMANDS = [
    "analyze --out {}",
    "ego --out {}",
    "segments --write-audience --out {}",
    "people --out {}",
    "recommend --out {}/next.csv",
    "influence --out {0}/members.csv --roots {0}/roots.csv --report {0}/report.json",
    *(f"export --out {{}}/all.{ending}" for ending in ("csv", "xlsx", "parquet", "gexf")),
]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextmanager
def disk_that_fills_at(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    pairs = [(a, b) for a in range(24) for b in range(24) if a % 3 == b % 3 and a < b]
    lines = [
        f'{{"type": "{kind}", "source": "u{a}", "target": "u{b}"}}'
        for kind in ("follow", "retweet")
        for a, b in pairs
    ]
    lines += [f'{{"type": "profile", "source": "u{a}", "bio": "art{a % 3}"}}' for a in range(24)]
    (path := tmp_path_factory.mktemp("events") / "events.jsonl").write_text("\n".join(lines))
    return path


def check_failures_change_nothing(write, fail, folder):
    write(folder / "old")
    files = list((folder / "old").iterdir())
    half_the_largest = max(file.stat().st_size for file in files) // 2
    for file in files:
        file.write_text("good")
    before = contents(folder)
    for out in folder / "old", folder / "new" / "deeper":
        with disk_that_fills_at(half_the_largest):
            assert "File too large" in fail(out)
        assert contents(folder) == before


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_that_fills_the_disk_changes_nothing(command, events, tmp_path):
    def write(out, status=0):
        return run(*command.format(out).split(), events, status=status).stderr

    check_failures_change_nothing(write, lambda out: write(out, status=1), tmp_path)


@pytest.mark.parametrize("function", ["analyze", "ego_network", "audience_segments"])
def test_a_function_that_fills_the_disk_changes_nothing(function, events, tmp_path):
    write = getattr(flockwatch, function)(events).write

    def fail(out):
        with pytest.raises(OSError, match="large") as raised:
            write(out)
        return str(raised.value)

    check_failures_change_nothing(write, fail, tmp_path)


def test_an_unreadable_input_leaves_no_folder(tmp_path):
    (tmp_path / "empty.csv").touch()
    run("analyze", tmp_path / "empty.csv", "--out", tmp_path / "out", status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["empty.csv"]


def test_links_and_modes_stay(tmp_path):
    (elsewhere := tmp_path / "elsewhere").write_text("old")
    elsewhere.chmod(0o640)
    (out := tmp_path / "out").mkdir()
    (out / "link").symlink_to("../elsewhere")
    (out / "dangling").symlink_to("../made")
    (usual := out / "other").touch()
    with draft_folder(out) as draft:
        for name in "link", "dangling", "fresh":
            (draft / name).write_text("new")
    assert {path.name for path in out.iterdir() if path.is_symlink()} == {"link", "dangling"}
    assert (elsewhere.read_text(), (tmp_path / "made").read_text()) == ("new", "new")
    assert elsewhere.stat().st_mode & 0o777 == 0o640
    assert (out / "fresh").stat().st_mode == usual.stat().st_mode


def test_pipes_and_standard_output_are_written_through(tmp_path):
    command = [sys.executable, "-c", WRITER, "/dev/stdout"]
    assert subprocess.check_output(command) == b"new"
    with (tmp_path / "log").open("ab", buffering=0) as log:
        log.write(b"before ")
        subprocess.run(command, stdout=log, check=True)
        log.write(b" after")
    assert (tmp_path / "log").read_text() == "before new after"
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as reader:
        received = reader.submit(pipe.read_bytes)
        with replacing(pipe) as file:
            file.write(b"new")
    assert (received.result(), pipe.is_fifo()) == (b"new", True)


def test_the_next_writer_removes_a_killed_one_s_draft_and_not_a_living_one_s(tmp_path):
    (first := tmp_path / "first").write_text("good")
    subprocess.run([sys.executable, "-c", WRITER, first, "and die"], check=False)
    assert (first.read_text(), len(list(tmp_path.iterdir()))) == ("good", 2)
    with replacing(tmp_path / "second") as file:
        subprocess.run([sys.executable, "-c", WRITER, tmp_path / "second"], check=True)
        file.write(b"last")
    assert contents(tmp_path) == {first: b"good", tmp_path / "second": b"last"}


def test_a_failed_rename_undoes_the_others(tmp_path, monkeypatch):
    (tmp_path / "old").write_text("good")
    before, rename = contents(tmp_path), Path.replace

    def refusing(draft, target):
        if target.name == "mounted":
            raise OSError("Device or resource busy")
        return rename(draft, target)

    def write():
        with draft_files(*map(tmp_path.joinpath, ["old", "a/b/new", "mounted"])) as drafts:
            for draft in drafts:
                draft.write_text("new")

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(OSError, match="busy"):
        write()
    assert contents(tmp_path) == before
