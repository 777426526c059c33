"""What happens on Bluesky, and the frames in which each version of Jetstream tells it."""

import json
from datetime import UTC, datetime, timedelta

from flockwatch.model.events.times import now

POST, REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"
FOLLOW, PROFILE = "app.bsky.graph.follow", "app.bsky.actor.profile"
PRIVATE = {"$type": "com.atproto.label.defs#selfLabels", "values": [{"val": "!no-unauthenticated"}]}


def did(name):
    return f"did:plc:{name}"


def tid(micros):
    """The record key of that moment."""
    digits = "234567abcdefghijklmnopqrstuvwxyz"
    return "".join(digits[(micros << 10 | 77) >> shift & 31] for shift in range(60, -1, -5))


def reference(author, rkey):
    return {"uri": f"at://{did(author)}/{POST}/{rkey}", "cid": "bafyrei" + "a" * 52}


def commit(actor, collection, rkey, record=None, operation="create"):
    body = {"rev": "3mptbypcq372f", "operation": operation, "collection": collection, "rkey": rkey}
    if record is not None:
        stamped = {"$type": collection, "createdAt": "0001-01-01T00:00:00.000Z", **record}
        body |= {"record": stamped, "cid": "bafyrei" + "b" * 52}
    return {"did": did(actor), "kind": "commit", "commit": body}


def post(actor, rkey, text, langs=("en",), **record):
    return commit(actor, POST, rkey, {"text": text, "langs": langs, **record})


def reply(actor, rkey, text, parent, root=None, **record):
    thread = {"parent": reference(*parent), "root": reference(*(root or parent))}
    return post(actor, rkey, text, reply=thread, **record)


def quote(actor, rkey, text, quoted):
    embed = {"$type": "app.bsky.embed.record", "record": reference(*quoted)}
    return post(actor, rkey, text, embed=embed)


def repost(actor, rkey, author, post_rkey="p"):
    return commit(actor, REPOST, rkey, {"subject": reference(author, post_rkey)})


def follow(actor, rkey, target):
    return commit(actor, FOLLOW, rkey, {"subject": did(target)})


def delete(actor, collection, rkey):
    return commit(actor, collection, rkey, operation="delete")


def profile(actor, name, **record):
    return commit(actor, PROFILE, "self", {"displayName": name, **record}, "update")


def identity(actor, handle=None):
    """Nearly all real ones have no handle."""
    return _relayed(actor, "identity", **({"handle": handle} if handle else {}))


def account(actor, status=None, active=None):
    """An account without a status is active."""
    given = {"status": status} if status else {}
    return _relayed(actor, "account", active=not status if active is None else active, **given)


def resync(actor, *commits):
    """A `sync` event, and then the account's records as new ones of that revision."""
    rev = tid(now())
    again = [each | {"commit": each["commit"] | {"rev": rev}} for each in commits]
    sync = _relayed(actor, "sync", rev=rev, blocks={"$bytes": ""})
    return [each | {"version": 2} for each in (sync, *again)]


def _relayed(actor, kind, **fields):
    """Its inner `seq` and `time` are the relay's, not Jetstream's."""
    body = {"did": did(actor), "seq": 31527015470, "time": "2023-11-14T22:13:20.000Z", **fields}
    return {"did": did(actor), "kind": kind, kind: body}


def frame(event, version, seq, micros):
    kind = event["kind"]
    if version == 1:
        head = {"did": event["did"], "time_us": micros, "cursor": seq, "kind": kind}
        return json.dumps(head | {kind: event[kind]}, ensure_ascii=False)
    time = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=micros)
    body = event["commit"] if kind == "commit" else {kind: event[kind]}
    return message(kind, seq=seq, did=event["did"], time=f"{time:%Y-%m-%dT%H:%M:%S.%fZ}", **body)


def message(kind, **fields):
    payload = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", **fields}
    return json.dumps({"$type": "message", "payload": payload}, ensure_ascii=False)
