"""One small conversation in the shape that each tool writes.

Ann (1) retweets Bob (2), who had mentioned Cy (3).
Cy replies to Ann, mentions Bob and quotes Dee (4).
"""

import csv
import io
import json
import zipfile

import polars as pl
from openpyxl import Workbook

NAMES = {"1": "Ann", "2": "Bob", "3": "Cy", "4": "Dee"}
LINKS = [("retweet", "1", "2"), ("reply", "3", "1"), ("quote", "3", "4"), ("mention", "3", "2")]
OLD_TIME = "Mon May 13 12:00:00 +0000 2024"
TIME = "2024-05-13T12:00:00.000Z"
RETWEET = "RT @Bob: hello @Cy"
REPLY = "@Ann ask @Bob"
QUOTED = "https://twitter.com/Dee/status/104"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def table(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in files.items():
            bundle.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def workbook(**sheets):
    book, content = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def parquet(**columns):
    content = io.BytesIO()
    pl.DataFrame(columns).write_parquet(content, compression="uncompressed")
    return content.getvalue()


def v1_user(id_):
    return {"id": int(id_), "id_str": id_, "screen_name": NAMES[id_]}


def v1_tweet(author, text, mentions="", **more):
    entities = {"user_mentions": [v1_user(id_) for id_ in mentions], "urls": []}
    tweet = {"id_str": f"10{author}", "created_at": OLD_TIME, "full_text": text}
    return {**tweet, "user": v1_user(author), "entities": entities, **more}


PARENT = {"in_reply_to_user_id_str": "1", "in_reply_to_screen_name": "Ann"}
V1 = [
    v1_tweet("1", RETWEET, "23", retweeted_status=v1_tweet("2", "hello @Cy", "3")),
    v1_tweet("3", REPLY, "12", quoted_status=v1_tweet("4", "news"), **PARENT),
]


def v2_user(id_):
    return {"id": id_, "username": NAMES[id_]}


def v2_tweet(author, text, mentions="", **references):
    return {
        "id": f"10{author}",
        "author_id": author,
        "created_at": TIME,
        "text": text,
        "entities": {"mentions": [v2_user(id_) for id_ in mentions]},
        "referenced_tweets": [{"type": key, "id": f"10{id_}"} for key, id_ in references.items()],
    }


V2 = [
    v2_tweet("1", RETWEET, "23", retweeted="2"),
    {**v2_tweet("3", REPLY, "12", replied_to="1", quoted="4"), "in_reply_to_user_id": "1"},
]
OTHERS = {"102": v2_tweet("2", "hello @Cy", "3"), "104": v2_tweet("4", "news")}
PAGE = {"data": V2, "includes": {"users": [*map(v2_user, NAMES)], "tweets": [*OTHERS.values()]}}


def flat(tweet):
    others = [
        flat({**OTHERS[other["id"]], **other}) if other["id"] in OTHERS else other
        for other in tweet["referenced_tweets"]
    ]
    return {**tweet, "author": v2_user(tweet["author_id"]), "referenced_tweets": others}


def web_tweet(tweet):
    legacy = dict(tweet)
    author = legacy.pop("user")
    user = {"rest_id": author["id_str"], "core": {"screen_name": author["screen_name"]}}
    wrapped = {"rest_id": tweet["id_str"], "core": {"user_results": {"result": user}}}
    if original := legacy.pop("retweeted_status", None):
        legacy["retweeted_status_result"] = {"result": web_tweet(original)}
    if quoted := legacy.pop("quoted_status", None):
        wrapped["quoted_status_result"] = {"result": {"tweet": web_tweet(quoted)}}
    return {**wrapped, "legacy": legacy}


def scraped_user(id_):
    return {"id": int(id_), "username": NAMES[id_]}


def scraped(author, text, mentions="", **more):
    tweet = {"id": int(f"10{author}"), "date": TIME, "rawContent": text}
    users = [scraped_user(id_) for id_ in mentions]
    return {**tweet, "user": scraped_user(author), "mentionedUsers": users, **more}


def mentions_cell(ids):
    return json.dumps([v2_user(id_) for id_ in ids])


def entities_cell(ids, *links):
    urls = [{"expanded_url": link} for link in links]
    return json.dumps({"user_mentions": [v1_user(id_) for id_ in ids], "urls": urls})


TWITTER = {
    "v1.1": lines(*V1),
    "v1.1 array": json.dumps(V1, indent=1),
    "v1.1 search page": lines({"statuses": V1}),
    "v2 page": lines(PAGE),
    "v2 indented": json.dumps(PAGE, indent=2),
    "v2 stream": lines(*({**PAGE, "data": tweet} for tweet in V2)),
    "v2 flat": lines(*map(flat, V2)),
    "Zeeschuimer": lines(*({"source_platform": "twitter.com", "data": web_tweet(t)} for t in V1)),
    "snscrape": lines(
        scraped("1", RETWEET, "23", retweetedTweet=scraped("2", "hello @Cy")),
        scraped(
            "3", REPLY, "12", inReplyToUser=scraped_user("1"), quotedTweet=scraped("4", "news")
        ),
    ),
    "twarc-csv": "id,author_id,author.username,created_at,text,referenced_tweets.retweeted.id,"
    "retweeted_user_id,in_reply_to_user_id,referenced_tweets.quoted.id,quoted_user_id,"
    "entities.mentions\r\n"
    + table(
        ["101", "1", "Ann", TIME, RETWEET, "102", "2", "", "", "", mentions_cell("23")],
        ["103", "3", "Cy", TIME, REPLY, "", "", "1", "104", "4", mentions_cell("12")],
    ),
}
TAGS = (
    "id_str,from_user,text,created_at,from_user_id_str,in_reply_to_user_id_str,source,"
    "status_url,entities_str\r\n"
) + table(
    [
        "1.01E+2",
        "Ann",
        RETWEET,
        OLD_TIME,
        "1",
        "NA",
        "app",
        "http://twitter.com/Ann/statuses/101",
        entities_cell("23"),
    ],
    ["103", "Cy", REPLY, OLD_TIME, "3.1E+17", "1", "app", "", entities_cell("12", QUOTED)],
)
NODEXL_ROWS = [
    ["", "", "Other Columns", "", "", ""],
    ["Vertex 1", "Vertex 2", "Relationship", "Relationship Date (UTC)", "Tweet", "Imported ID"],
    ["ann", "bob", "Mentions", "13/05/2024 12:00", RETWEET, "101"],
    ["ann", "cy", "Mentions", "13/05/2024 12:00", RETWEET, "101"],
    ["cy", "ann", "Replies to", "01/06/2024 12:00", REPLY, "103"],
    ["cy", "bob", "Mentions", "01/06/2024 12:00", REPLY, "103"],
    ["dee", "dee", "Tweet", "01/06/2024 12:00", "café", "104"],
]


def script(part, *entries):
    return f"window.YTD.{part}.part0 = {json.dumps(entries, indent=2)}"


def own_tweet(text, mentions, **more):
    return {"tweet": {**v1_tweet("3", text, mentions, **more), "user": None}}


ARCHIVE = {
    "data/account.js": script("account", {"account": {"accountId": "3", "username": "Cy"}}),
    "data/profile.js": script("profile", {"profile": {"description": {"bio": "Birds"}}}),
    "data/tweets.js": script("tweets", own_tweet(RETWEET, "23", id_str="100")),
    "data/tweets-part1.js": script("tweets", own_tweet(REPLY, "12", **PARENT)),
    "data/follower.js": script("follower", {"follower": {"accountId": "1"}}),
    "data/following.js": script("following", {"following": {"accountId": "4"}}),
    "data/like.js": script("like", {"like": {"tweetId": "104"}}),
}


def toot(acct, id_, **more):
    account = {"id": id_, "acct": acct, "url": f"https://home.example/@{acct}"}
    return {"uri": f"https://home.example/{id_}", "created_at": TIME, "account": account, **more}


MASTODON = json.dumps(
    [
        toot("ann", "1", content="", reblog=toot("bob@far.example", "2", content="<p>hello</p>")),
        toot(
            "cy",
            "3",
            content="<p>fish &amp; <a href='x'>#<span>chips</span></a></p>",
            in_reply_to_account_id="1",
            mentions=[toot("ann", "1")["account"], toot("bob@far.example", "2")["account"]],
            quote={"state": "accepted", "quoted_status": toot("dee", "4")},
        ),
    ]
)


def commit(collection, rkey, record=None, operation="create"):
    fields = {"operation": operation, "collection": f"app.bsky.{collection}", "rkey": rkey}
    return "commit", fields | ({"record": record} if record else {})


def post_of(did):
    return {"uri": f"at://{did}/app.bsky.feed.post/x"}


SKY_EVENTS = [
    commit("feed.repost", "r", {"subject": post_of("did:b")}),
    commit(
        "feed.post",
        "p",
        {
            "text": "hello",
            "createdAt": "0001-01-01T00:00:00Z",
            "reply": {"parent": post_of("did:c"), "root": post_of("did:x")},
            "embed": {"media": {}, "record": {"record": post_of("did:d")}},
            "facets": [{"features": [{"did": "did:e"}, {"tag": "birds"}]}],
        },
    ),
    commit("graph.follow", "f", {"subject": "did:b"}),
    commit("graph.follow", "f", operation="delete"),
    commit("feed.post", "no record"),
    commit("feed.like", "l", {"subject": 5}),
    commit("actor.profile", "self", {"displayName": "Ann"}, "update"),
    ("identity", {"handle": "ann.example"}),
    ("identity", {}),
    ("account", {"active": False, "status": "deactivated"}),
    ("account", {"active": False, "status": "deleted"}),
]
JETSTREAM_V1 = lines(
    *({"did": "did:a", "time_us": 1715601600000000, "kind": k, k: body} for k, body in SKY_EVENTS)
)
JETSTREAM_V2 = lines(
    *(
        {
            "$type": "message",
            "payload": {"did": "did:a", "time": TIME, **(body if k == "commit" else {k: body})},
        }
        for k, body in SKY_EVENTS
    )
)

GEXF = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed">
<attributes class="edge"><attribute id="0" title="type"><default>follow</default>
</attribute></attributes><nodes>
<node id="1" label="Ann"/><node id="2" label="Bob &amp; Co"/><node id="3" label="3"/></nodes>
<edges><edge source="1" target="2" weight="2.5">
<attvalues><attvalue for="0" value="reply"/></attvalues></edge>
<edge source="2" target="3" type="undirected"/>
<edge source="2"/></edges></graph></gexf>"""
GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="v" for="node" attr.name="name"/><key id="w" for="edge" attr.name="Weight"/>
<graph edgedefault="directed">
<node id="n0"><data key="v">ann</data></node><node id="n1"><data key="v">bob</data></node>
<edge source="n0" target="n1"><data key="w">3</data></edge></graph></graphml>"""

EVERY_FORMAT = {
    name: content.encode() if isinstance(content, str) else content
    for name, content in {
        **TWITTER,
        "TAGS": TAGS,
        "NodeXL": table(*NODEXL_ROWS),
        "archive": zipped(ARCHIVE),
        "archive script": ARCHIVE["data/tweets.js"],
        "Mastodon": MASTODON,
        "follow list": "Account address,Show boosts\nbob@far.example,true\n",
        "Jetstream v1": JETSTREAM_V1,
        "Jetstream v2": JETSTREAM_V2,
        "GEXF": GEXF,
        "GraphML": GRAPHML,
        "xlsx": workbook(Edges=NODEXL_ROWS),
        "Parquet": parquet(source=["a", "b"], target=[1, 2], time=[1.5e9, None], weight=[1, 2]),
        "events": lines(
            {"type": "reply", "source": "a", "target": 2, "time": TIME, "weight": 2},
            {"type": "profile", "source": "a", "links": ["x"], "occurrence": 1},
        ),
        "JSON rows": json.dumps({"links": [{"from": "a", "to": 1.0, "date": "1 May 2024"}]}),
        "CSV": 'from;to;type;date;count;text\na;b;RT;13/05/2024 1:00 PM;1,5;"x\n""y"""\n'
        "b;c;profile;;1.234;\n",
        "spaces": "# comment\n1 2 1341100972 MT\n2\t3  1341100973 RE\n",
        "dictionaries": "0 4 {'weight': 0.5}\n1 2 {}\n",
        "profiles": "network,handle,name,bio\nx,Ann,Ann Lee,Birds\n",
    }.items()
}
