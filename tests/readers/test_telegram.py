"""Telegram Desktop's exports."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.core.errors import InputError
from flockwatch.pipeline.inputs import Inputs
from flockwatch.readers.documents import listed
from tests.readers.json_samples import CHAT, NEWS, chat, message
from tests.readers.reading import micros
from tests.readers.samples import zipped
from tests.support.events import links_of

ANA, BEN = "user97", "user98"
LAYOUTS = {
    "chat": json.dumps(CHAT, indent=1),
    "name and id last": json.dumps(dict(reversed(CHAT.items()))),
    "whole export": json.dumps({"contacts": {"list": [{"a": 1}]}, "chats": {"list": [CHAT]}}),
    "zip": zipped({"Export/result.json": json.dumps(CHAT), "Export/photos/1.jpg": "x"}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_messages_are_posts_replies_mentions_and_forwards(read, layout):
    reading = read(LAYOUTS[layout])
    rows = reading.rows("type", "source", "target", "id", "ref", "text", "urls")
    text = 'a "}" for @cy and Dee: news.example/river!'
    assert [row for row in rows if row[0] != "profile"] == [
        ("post", ANA, None, "7/2", None, "hello", None),
        ("post", BEN, None, "7/3", None, text, f"{NEWS}\nhttps://maps.example/"),
        ("reply", BEN, ANA, "7/3", "7/2", None, None),
        ("mention", BEN, "cy", "7/3", None, None, None),
        ("mention", BEN, "user100", "7/3", None, None, None),
        ("retweet", BEN, "channel5", "7/4", None, "flood", None),
    ]
    assert set(reading.column("time")) == {None, micros(2024, 5, 13, 12)}
    assert reading.profile("channel5") == {"name": "River News"}
    assert (reading.notes, reading.rejected) == ("passed over notices, such as who joined: 1", {})


def test_a_parent_is_looked_for_in_its_own_chat(read):
    chats = [
        chat(
            1,
            message(3, "cy", reply_to_message_id=1),
            message(4, "cy", reply_to_message_id=1, reply_to_peer_id="channel2"),
            message(5, "cy", reply_to_message_id=2),
            message(1, "ana"),
        ),
        chat(8),
        chat(2, message(1, "ben"), message(2, "dee")),
    ]
    reading = read(json.dumps({"chats": {"list": chats}}))
    assert reading.links == [("reply", "user99", ANA), ("reply", "user99", BEN)]
    assert "parent is not in the file: 1" in reading.notes


@pytest.mark.parametrize(
    ("name", "target"),
    [("Ana", ANA), ("Daily", "Daily"), ("Kim", None), (None, None), ("Deleted Account", None)],
)
def test_a_forward_with_only_a_name(read, name, target):
    kims = [message(n, "kim", from_id=f"user{n}") for n in (2, 3)]
    reading = read(
        json.dumps(chat(1, message(1, "ana"), *kims, message(4, "ben", forwarded_from=name)))
    )
    assert reading.rows("type", "target")[-1] == ("retweet" if target else "post", target)
    assert "forwards" in reading.notes


def test_channels_in_separate_files_are_joined_by_title(tmp_path):
    def channel(id_, name, origin):
        post = message(1, name, from_id=f"channel{id_}", forwarded_from=origin)
        path = tmp_path / name
        path.write_text(json.dumps(chat(id_, post, type_="public_channel", name=name)))
        return path

    graph = Inputs([channel(1, "Up Stream", "Down Stream"), channel(2, "Down Stream", "Up Stream")])
    assert set(links_of(graph.graph())) == {
        ("retweet", "channel1", "channel2"),
        ("retweet", "channel2", "channel1"),
    }


def test_an_early_export_has_bare_ids_and_local_times(read):
    post = {"id": 1, "type": "message", "date": "2021-03-22T17:00:00", "from_id": 44, "text": "hi"}
    reading = read(json.dumps(chat(44, post, type_="public_channel")))
    assert reading.rows("source", "time") == [("44", micros(2021, 3, 22, 17)), ("44", None)]
    assert "taken as UTC: 1" in reading.notes


def test_a_document_may_be_larger_than_a_record(read, monkeypatch):
    monkeypatch.setattr("flockwatch.readers.stream.BLOCK_BYTES", 700)
    monkeypatch.setattr("flockwatch.readers.stream.MAX_RECORD_BYTES", 1000)
    messages = [message(n, "ana", reply_to_message_id=0) for n in range(1, 50)]
    text = json.dumps(chat(1, message(0, "ben"), *messages), indent=1)
    assert read(text).links == [("reply", ANA, BEN)] * 49
    cut = read(text[:-40])
    assert (len(cut.links), len(cut.rejected)) == (48, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_that_was_saved_again_in_another_encoding(read, encoding):
    text = json.dumps(chat(1, message(1, "josé", "olá")), ensure_ascii=False, indent=1)
    assert read(text.encode(encoding)).column("text") == ['{"name":"José"}', "olá"]


def test_an_empty_chat_is_no_profile(read):
    with pytest.raises(InputError, match="Telegram with no events"):
        read(json.dumps(chat(1)))


TEXTS = st.text('{}[]"\\\n,: a', max_size=6) | st.just('"messages": [')
OBJECTS = st.recursive(
    st.dictionaries(st.sampled_from("ab"), TEXTS),
    lambda inner: st.dictionaries(st.sampled_from("ab"), inner | st.lists(inner, max_size=2)),
    max_leaves=4,
)


@given(st.lists(st.lists(OBJECTS, min_size=1, max_size=3), max_size=3), OBJECTS, st.integers(1, 99))
def test_a_document_is_split_alike_wherever_its_blocks_end(lists, beside, size):
    chats = [{"before": beside, "messages": items, "after": [beside]} for items in lists]
    text = json.dumps({"list": chats}, indent=1).encode()
    records = list(listed((text[at : at + size] for at in range(0, len(text), size)), "messages"))
    expected = [item for chat in chats for item in (*chat["messages"], chat | {"messages": []})]
    assert [json.loads(text) for _, text in records] == [*expected, {"list": [{}] * len(chats)}]
    assert all(text.splitlines()[line - 1].strip().startswith(b"{") for line, _ in records)


def test_telethon_messages_have_the_accounts_and_ids_of_an_export(read):
    def sent(number, sender, text, **more):
        peer = sender and {"_": "PeerUser", "user_id": sender}
        where = {"peer_id": {"_": "PeerChannel", "channel_id": 7}, "from_id": peer}
        when = {"date": "2024-05-13 12:00:00+00:00"}
        return {"_": "Message", "id": number, "message": text} | where | when | more

    entities = [
        {"_": "MessageEntityMention", "offset": 3, "length": 3},
        {"_": "MessageEntityUrl", "offset": 7, "length": 12},
    ]
    origin = {"from_id": {"_": "PeerChannel", "channel_id": 5}, "channel_post": 9}
    messages = [
        sent(3, 98, "🌊 @cy maps.example", reply_to={"reply_to_msg_id": 2}, entities=entities),
        sent(2, 97, "hello", reply_to={"reply_to_msg_id": 1}),
        sent(1, 98, None, _="MessageService"),
        sent(4, None, "flood", fwd_from=origin),
        sent(5, 97, "hidden", fwd_from={"from_name": "Dee"}),
    ]
    reading = read(json.dumps(messages))
    assert reading.rows("type", "source", "target", "id", "ref", "urls") == [
        ("post", BEN, None, "7/3", None, "https://maps.example"),
        ("reply", BEN, ANA, "7/3", "7/2", None),
        ("mention", BEN, "cy", "7/3", None, None),
        ("post", ANA, None, "7/2", None, None),
        ("retweet", "channel7", "channel5", "7/4", "5/9", None),
        ("post", ANA, None, "7/5", None, None),
    ]
    assert set(reading.rows("network", "time")) == {("telegram", micros(2024, 5, 13, 12))}
