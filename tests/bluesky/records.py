"""What happens on Bluesky, and the frames in which each version of Jetstream tells it."""

import json
from datetime import UTC, datetime, timedelta

POST, REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"
FOLLOW, PROFILE = "app.bsky.graph.follow", "app.bsky.actor.profile"


def did(name):
    return f"did:plc:{name}"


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


def profile(actor, name):
    return commit(actor, PROFILE, "self", {"displayName": name}, "update")


def identity(actor, handle):
    return {"did": did(actor), "kind": "identity", "identity": {"handle": handle}}


def account(actor, status):
    return {"did": did(actor), "kind": "account", "account": {"active": False, "status": status}}


def frame(event, version, seq, micros):
    if version == 1:
        return json.dumps(event | {"time_us": micros}, ensure_ascii=False)
    time = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=micros)
    kind = event["kind"]
    body = event["commit"] if kind == "commit" else {kind: event[kind]}
    return message(kind, seq=seq, did=event["did"], time=time.isoformat(), **body)


def message(kind, **fields):
    payload = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", **fields}
    return json.dumps({"$type": "message", "payload": payload}, ensure_ascii=False)
