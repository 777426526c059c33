"""One flipped bit in a data folder gives the same answers, or an error that names the damage."""

import random
from collections import Counter
from contextlib import closing

import pytest

from flockwatch.core.errors import StoreError
from flockwatch.store.notes import read_notes, write_note
from flockwatch.store.sqlite import FILE_NAME, SqliteStore
from tests.support.commands import run

PAGE = 16384


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The file of a folder with two snapshots and a name, and all that it can be asked."""
    folder = tmp_path_factory.mktemp("original")
    for group in "ab":
        pairs = [f"{group}{a},{group}{b}" for a in range(9) for b in range(a)]
        (folder / "edges.csv").write_text("\n".join(["source,target", *pairs]))
        run("analyze", folder / "edges.csv", "--data", folder, "--out", folder / "out")
    with closing(SqliteStore(folder)) as store:
        write_note(store, "community_names", "0", "Cyclists")
        store.count("late", add=7)
        lists = store.names()
    return (folder / FILE_NAME).read_bytes(), lists


def answers(folder, content, lists):
    """Everything, before and after some writes. Every answer of flockwatch is made of these."""
    (folder / FILE_NAME).write_bytes(content)
    with closing(SqliteStore(folder)) as store:

        def everything():
            tables = map(store.fields, ["notes", "position", "snapshot-lanes", "problems"])
            tails = {name: store.read(name) for name in lists}
            tails["catalogue"] = tails["catalogue"].blocks
            return [tails, store.sizes(lists), list(tables), store.count("late")]

        before = everything()
        store.set_fields("position", {"1": "5"})
        store.count("late", add=1)
        store.replace("catalogue", [b"new"], store.read("catalogue").cursor)
        store.forget_removed()
        return before, everything()


def flips(content, number):
    """Most of a file is blocks and padding, so two of three flips aim at its rows and indexes."""
    draw = random.Random(0)
    used = [place for place, byte in enumerate(content) if byte]
    in_trees = [p for p in used if p < PAGE or content[p - p % PAGE] in (2, 5, 10, 13)]
    for places in [used, in_trees, in_trees] * (number // 3):
        yield draw.choice(places), 1 << draw.randrange(8)


def test_no_flip_changes_an_answer(original, tmp_path):
    content, lists = original
    expected, outcomes = answers(tmp_path, content, lists), Counter()
    versions = [(place, 1 << bit) for place in (18, 63) for bit in range(8)]  # SQLite's and ours
    for place, bit in [*versions, *flips(content, 300)]:
        flipped = bytearray(content)
        flipped[place] ^= bit
        try:
            outcome = "same" if answers(tmp_path, flipped, lists) == expected else "other"
        except StoreError as error:
            outcome = "named" if f"{FILE_NAME} is damaged: " in str(error) else str(error)
        assert outcome in ("same", "named"), (place, bit)
        outcomes[outcome] += 1
    assert outcomes["named"] > 150


def test_a_command_names_the_damage(original, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(original[0].replace(b"Cyclists", b"cyclists"))
    refused = run("export", "--data", tmp_path, "--out", tmp_path / "out.csv", status=1)
    assert f"{FILE_NAME} is damaged: the table notes" in refused.stderr


@pytest.mark.parametrize(
    "change", [{"names/0": "Cyclist3"}, {"names/0": None, "names/1": "Cyclists"}]
)
def test_a_changed_note_is_found_in_either_store(store, change):
    write_note(store, "names", "0", "Cyclists")
    store.set_fields("notes", {"names/7": "Of format 1"})
    assert read_notes(store) == {"names": {"0": "Cyclists", "7": "Of format 1"}}
    store.set_fields("notes", change)
    with pytest.raises(StoreError, match="the note names/0 is damaged"):
        read_notes(store)
