"""Mastodon's archive."""

import io
import json
import tarfile

import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions, read_file
from tests.readers.json_samples import (
    ACTOR,
    ANA,
    BEN,
    CY,
    NEWS,
    OUTBOX,
    announce,
    create,
    mention,
    outbox,
)
from tests.readers.reading import Reading
from tests.readers.samples import zipped

ME = "ana@one.example"
LINKS = [
    ("retweet", ME, "cy@three.example"),
    ("reply", ME, "ben@two.example"),
    ("mention", ME, "cy@three.example"),
]
FILES = {"likes.json": "{}", "actor.json": json.dumps(ACTOR), "outbox.json": json.dumps(OUTBOX)}


def test_an_account_has_the_address_that_any_mention_gives_it(read):
    reading = read(json.dumps(OUTBOX, indent=1))
    assert reading.links == LINKS
    assert reading.rows("id", "ref", "urls", "text")[:3] == [
        (f"{ANA}/statuses/1/activity", "https://three.example/notes/a", None, None),
        (f"{ANA}/statuses/2", None, f"{NEWS}?a&b", "@ben see this #x"),
        (f"{ANA}/statuses/2", f"{BEN}/statuses/8", None, None),
    ]
    assert set(reading.column("network")) == {"mastodon"}
    assert (reading.notes, reading.rejected) == ("", {})


@pytest.mark.parametrize(
    ("item", "links"),
    [
        (create(1, inReplyTo=f"{ANA}/statuses/0"), [("reply", ME)]),
        (
            create(1, inReplyTo="https://three.example/notes/a", tag=mention(CY, "@cy")),
            [("reply", "cy@three.example")],
        ),
        (create(1, quote=f"{BEN}/statuses/8"), [("quote", "ben@two.example")]),
        (announce(1, {"id": "x", "attributedTo": ANA}, BEN), [("retweet", ME)]),
        ({"type": "Follow", "actor": ANA, "object": BEN}, [("follow", "ben@two.example")]),
    ],
    ids=["thread", "opaque parent", "quote", "embedded boost", "follow"],
)
def test_whom_an_activity_addresses(read, item, links):
    assert [(kind, target) for kind, _, target in read(json.dumps(outbox(item))).links] == links


def test_a_numbered_actor_is_named_by_the_page_of_a_post(read):
    actor = "https://one.example/ap/users/1168"
    item = create(1, attributedTo=actor, url="https://one.example/@ana/1") | {"actor": actor}
    assert read(json.dumps(outbox(item))).column("source") == [ME]


def test_an_unknown_parent_is_not_guessed(read):
    tags = [mention(CY, "@cy"), mention(f"{CY}2", "@dee")]
    item = create(1, inReplyTo="https://three.example/notes/a", tag=tags)
    reading = read(json.dumps(outbox(item, {"type": "Like", "actor": ANA, "object": BEN})))
    assert reading.counts == {"post": 1, "mention": 2}
    assert "do not name the post's author: 1" in reading.notes


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as bundle:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            bundle.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred, None])
def test_the_archive_adds_its_owners_profile(read, tmp_path, pack):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    reading = read(pack(FILES)) if pack else Reading(read_file(tmp_path, ReadOptions()))
    assert reading.links == LINKS
    assert reading.profile(ME) == {"handle": ME, "bio": "Rivers"}


def test_other_bundles_are_refused(read):
    with pytest.raises(InputError, match="a tar file, but no Mastodon archive"):
        read(tarred({"edges.csv": "a,b\n"}))
    with pytest.raises(InputError, match=r"2 files called outbox\.json"):
        read(zipped({f"{folder}/outbox.json": FILES["outbox.json"] for folder in "ab"}))
