"""The event rules, slowly and obviously, and streams to try them on."""

from collections import Counter

from hypothesis import strategies as st

DAY = 86_400
START = 1_700_000_000
WINDOW_DAYS = 3
INTERACTIONS = ("retweet", "reply", "quote", "mention")


@st.composite
def streamed_events(draw, days=6):
    """Few accounts and ids, so that events often repeat, cancel and undo each other."""
    types = [*INTERACTIONS, "retweet", "follow", "follow", "unfollow", "post", "delete", "erase"]
    type = draw(st.sampled_from(types * 3 + ["retweet"] * 6))
    accounts = st.sampled_from("abcde")
    event = {"type": type, "source": "e" if type == "erase" else draw(accounts)}
    event["time"] = START + DAY * draw(st.integers(0, days))
    if type in (*INTERACTIONS, "follow", "unfollow"):
        event["target"] = draw(accounts)
    if type in INTERACTIONS:
        event["weight"] = draw(st.sampled_from([1, 1, 2, 0]))
    if type == "delete" or draw(st.booleans()):
        event["id"] = draw(st.sampled_from("123"))
    return event


@st.composite
def deliveries(draw, events):
    """The same set of events in some order, in some batches, with some repeats."""
    repeats = draw(st.lists(st.sampled_from(events), max_size=5))
    shuffled = draw(st.permutations(events + repeats))
    cuts = sorted(draw(st.sets(st.integers(1, len(shuffled)), max_size=4)) | {len(shuffled)})
    return [shuffled[start:end] for start, end in zip([0, *cuts], cuts, strict=False)]


def expected(events, window_days=WINDOW_DAYS):
    """(distinct events, accounts, {(type, source, target): weight}) for timed, streamed events."""
    oldest = max(event["time"] for event in events) - window_days * DAY
    erased = {e["source"] for e in events if e["type"] == "erase"}
    deleted = {(e["source"], e["id"]) for e in events if e["type"] == "delete"}
    repeats = {}
    for e in events:
        if e["type"] == "erase":
            repeats["erase", e["source"]] = [e]
        elif not {e["source"], e.get("target")} & erased:
            content = e.get("id") or (e["time"], e.get("weight"))
            repeats.setdefault((e["type"], e["source"], e.get("target"), content), []).append(e)
    stored = [_chosen(versions) for versions in repeats.values()]
    stored = [
        e for e in stored if e["type"] in ("follow", "unfollow", "erase") or e["time"] >= oldest
    ]
    alive = [e for e in stored if (e["source"], e.get("id")) not in deleted]
    standing = [e for e in alive if _stands(e, alive)]
    links = Counter()
    for e in standing:
        if e.get("target") not in (None, e["source"]):
            link = e["type"], e["source"], e["target"]
            links[link] = 1 if e["type"] == "follow" else links[link] + e["weight"]
    accounts = {name for e in standing for name in (e["source"], e.get("target")) if name}
    return len(stored), accounts, dict(+links)


def _chosen(versions):
    if versions[0]["type"] in ("follow", "unfollow"):
        return min(versions, key=lambda e: e["time"])
    return max(versions, key=lambda e: (e["time"], e.get("weight", 1)))


def _stands(event, alive):
    if event["type"] != "follow":
        return event["type"] in (*INTERACTIONS, "post")
    return not any(
        (other["type"], other["source"], other.get("target"))
        == ("unfollow", event["source"], event["target"])
        and other["time"] >= event["time"]
        for other in alive
    )
