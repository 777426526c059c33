import polars as pl
import pytest

from flockwatch.core.errors import InputError, LimitError, NotFoundError
from flockwatch.core.keys import text_key
from flockwatch.core.settings import Settings
from flockwatch.model.events.times import now
from flockwatch.model.format.contents import DamagedBlockError
from flockwatch_services.bluesky import memory
from flockwatch_services.bluesky.conversation import Conversation
from flockwatch_services.bluesky.feed import events_of
from flockwatch_services.bluesky.filters import Filters
from tests.bluesky import records as r
from tests.bluesky.client import brief, following


def kept(store, events, version=2, **given):
    filters = Filters.of(Settings(**{f"bluesky_{name}": value for name, value in given.items()}))
    conversation = Conversation(filters, filters.accounts, store)
    frames = [r.frame(event, version, 1, now()).encode() for event in events]
    result = brief(events_of(frames, conversation).events)
    conversation.save()
    return result


@pytest.mark.parametrize(
    ("keywords", "matching", "others"),
    [
        ("art", ["ART!", "#Art", "今日はartです", "ａｒｔ"], ["party", "arts", ""]),  # noqa: RUF001
        ("#art", ["my #ART", "a#art"], ["art", "#artist"]),
        ("climate change, c++", ["Climate\n change.", "c++20"], ["climate", "abc++", "cc"]),
        ("地震,서울", ["大きな地震です", "서울에서"], ["地図"]),
        ("é.*,(", ["é.*", "a("], ["été"]),
    ],
)
def test_keywords_are_whole_words_in_any_script(store, keywords, matching, others):
    posts = [r.post(f"a{n}", "p", text) for n, text in enumerate(matching + others)]
    expected = [("post", f"a{n}", None) for n in range(len(matching))]
    assert kept(store, posts, keywords=keywords) == expected


def test_a_tag_outside_the_text_counts(store):
    assert kept(store, [r.post("a", "p", "look", tags=["Art"])], keywords="#art")


def test_languages_and_keywords_must_both_hold(store):
    langs = [["en-US"], ["de", "pt-BR"], ["pt"], ["eng"], [], None]
    posts = [r.post(f"a{n}", "p", "art", langs=each) for n, each in enumerate(langs)]
    posts.append(r.post("b", "p", "sport"))
    result = kept(store, posts, languages="EN, pt-br", keywords="art")
    assert [source for _, source, _ in result] == ["a0", "a1"]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_conversation_is_its_posts_and_what_refers_to_them(store, version, restarts):
    story = [
        (r.post("a", "p", "on art"), [("post", "a", None)]),
        (r.post("a", "other", "on sport"), []),
        (r.repost("b", "1", "a"), [("retweet", "b", "a")]),
        (r.repost("x", "1", "a", "other"), []),
        (r.reply("c", "1", "yes", ("a", "p")), [("post", "c", None), ("reply", "c", "a")]),
        (
            r.reply("d", "1", "no", ("c", "1"), ("a", "p")),
            [("post", "d", None), ("reply", "d", "c")],
        ),
        (r.quote("e", "1", "see", ("a", "p")), [("post", "e", None), ("quote", "e", "a")]),
        (r.follow("b", "2", "c"), [("follow", "b", "c")]),
        (r.follow("b", "3", "x"), []),
        (r.follow("x", "2", "a"), []),
        (r.profile("b", "Bea"), [("profile", "b", None)]),
        (r.identity("x", "x.test"), []),
        (r.delete("b", r.REPOST, "1"), [("delete", "b", None)]),
        (r.delete("x", r.REPOST, "1"), []),
        (r.account("x", "deleted"), [("deactivate", "x", None), ("purge", "x", None)]),
        (r.account("x"), [("activate", "x", None)]),
        (r.account("new"), []),
        (r.account("b"), [("activate", "b", None)]),
    ]
    for chunk in [[step] for step in story] if restarts else [story]:
        result = kept(store, [event for event, _ in chunk], version, keywords="art")
        assert result == [event for _, expected in chunk for event in expected]


@pytest.mark.parametrize("role", [("ann", "bob"), ("bob", "ann")])
def test_a_label_from_before_an_account_took_part_comes_with_it(store, role):
    assert kept(store, [r.profile("ann", "Ann", labels=r.PRIVATE)], keywords="art") == []
    talk = r.reply(role[0], "1", "art", (role[1], "p"))
    spoken = [("post", role[0], None), ("reply", *role)]
    assert kept(store, [talk], keywords="art") == [("profile", "ann", None), *spoken]
    assert kept(store, [talk], keywords="art") == spoken


async def test_listed_accounts_bring_what_they_do_and_what_is_done_to_them(
    bluesky, store, tmp_path, caplog
):
    bluesky.know("ann")
    listed = tmp_path / "accounts.txt"
    listed.write_text("\ufeff# watched\nhttps://bsky.app/profile/Ann.test\r\n@gone.test\n", "utf-8")
    bluesky.add(
        r.repost("ann", "1", "a"),
        r.repost("b", "1", "bob"),
        r.follow("c", "1", "ann"),
        r.repost("x", "1", "y"),
        r.post("x", "2", "hello"),
    )
    given = {"bluesky_accounts": "did:plc:bob", "bluesky_accounts_file": str(listed)}
    async with following(bluesky, store, **given) as client:
        await client.caught_up()
    assert client.events == [
        ("retweet", "ann", "a"),
        ("retweet", "b", "bob"),
        ("follow", "c", "ann"),
    ]
    assert "gone.test" in caplog.text


async def test_unknown_accounts_never_widen_to_everyone(bluesky, store):
    with pytest.raises(NotFoundError, match=r"gone\.test"):
        async with following(bluesky, store, bluesky_accounts="gone.test") as client:
            await client.until(lambda: False)
    assert not bluesky.subscriptions


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"bluesky_languages": "english"}, InputError),
        ({"bluesky_accounts": "alice"}, InputError),
        ({"bluesky_keywords": ",".join(map(str, range(1001)))}, LimitError),
    ],
)
def test_bad_filters_are_refused(given, error):
    with pytest.raises(error):
        Filters.of(Settings(**given))


def test_the_most_keywords_work(store):
    keywords = ",".join(f"some long phrase {n}" for n in range(1000))
    assert kept(store, [r.post("a", "p", "some long phrase 999")], keywords=keywords)


def test_memory_reads_bare_keys_and_finds_a_flipped_bit(store):
    texts = pl.Series(["old", "new"])
    store.append("bluesky:posts", [pl.select(text_key(pl.lit("old"))).to_numpy().tobytes()])
    remembered = memory.Memory(store, "bluesky:posts")
    remembered.add(texts[1:])
    remembered.save()
    assert memory.Memory(store, "bluesky:posts").holds(texts).all()
    block = store.read("bluesky:posts").blocks[-1]
    store.replace("bluesky:posts", [block[:-9] + bytes([block[-9] ^ 1]) + block[-8:]])
    with pytest.raises(DamagedBlockError):
        memory.Memory(store, "bluesky:posts")


def test_memory_forgets_the_oldest_when_it_is_compacted(store, monkeypatch):
    monkeypatch.setattr(memory, "_MAX_BLOCKS", 3)
    texts, remembered = pl.Series(list("abcde")), memory.Memory(store, "list", most=2)
    for place in range(5):
        remembered.add(texts[place : place + 1])
        remembered.save()
    for each in remembered, memory.Memory(store, "list"):
        assert each.holds(texts).to_list() == [False, False, True, True, True]
