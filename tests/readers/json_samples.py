"""Small files in the shapes that Bluesky, Mastodon, Telegram and graph tools write."""

import json

TIME = "2024-05-13T12:00:00.000Z"
LATER = "2024-05-13T13:00:00.000Z"
NEWS = "https://news.example/river"


def actor(name, **more):
    return {"did": f"did:plc:{name}", "handle": f"{name}.example", "displayName": name, **more}


def uri(name, key, collection="feed.post"):
    return f"at://did:plc:{name}/app.bsky.{collection}/{key}"


def sky_post(name, key, text="hello", **record):
    record = {"$type": "app.bsky.feed.post", "text": text, "createdAt": TIME, **record}
    return {"uri": uri(name, key), "author": actor(name), "record": record, "indexedAt": LATER}


def facet(kind, **feature):
    return {"features": [{"$type": f"app.bsky.richtext.facet#{kind}", **feature}]}


SKY_NEWS = sky_post("ben", "1", "river is up", embed={"external": {"uri": NEWS}})
SKY_REPLY = sky_post(
    "ana",
    "2",
    reply={"parent": {"uri": uri("ben", "1")}, "root": {"uri": uri("eve", "0")}},
    embed={"record": {"record": {"uri": uri("cy", "3")}}, "media": {"external": {"uri": NEWS}}},
    facets=[
        facet("mention", did="did:plc:ben"),
        facet("mention", did="did:plc:dee"),
        facet("link", uri="https://maps.example/"),
        {"features": [{"$type": "blue.moji.richtext.facet", "did": "did:plc:emoji"}]},
    ],
) | {"embed": {"record": {"record": {"uri": uri("cy", "3"), "author": actor("cy")}}}}
SKY_FEED = [
    {"post": SKY_REPLY, "reply": {"parent": SKY_NEWS, "root": {"notFound": True}}},
    {
        "post": SKY_NEWS,
        "reason": {"by": actor("ana"), "uri": uri("ana", "4", "feed.repost"), "indexedAt": LATER},
    },
]

ANA, BEN = "https://one.example/users/ana", "https://two.example/users/ben"
CY = "https://three.example/users/9x7k"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def mention(url, name):
    return {"type": "Mention", "href": url, "name": name}


def create(number, content="<p>hello</p>", **more):
    note = {"id": f"{ANA}/statuses/{number}", "type": "Note", "content": content, **more}
    return {"type": "Create", "actor": ANA, "published": TIME, "object": note}


def announce(number, post, author):
    return {
        "id": f"{ANA}/statuses/{number}/activity",
        "type": "Announce",
        "actor": ANA,
        "published": TIME,
        "to": [f"{ANA}/followers"],
        "cc": [author, PUBLIC],
        "object": post,
    }


def outbox(*items):
    return {"id": "outbox.json", "type": "OrderedCollection", "orderedItems": list(items)}


OUTBOX = outbox(
    announce(1, "https://three.example/notes/a", CY),
    create(
        2,
        f'<p><a href="{BEN}" class="mention">@<span>ben</span></a> see <a href="{NEWS}?a&amp;b">'
        'this</a> <a href="https://one.example/tags/x" rel="tag">#<span>x</span></a></p>',
        inReplyTo=f"{BEN}/statuses/8",
        tag=[mention(CY, "@cy@three.example"), mention(BEN, "@ben@two.example")],
    ),
)
ACTOR = {"id": ANA, "type": "Person", "preferredUsername": "ana", "summary": "<p>Rivers</p>"}


def message(number, author, text="hello", **more):
    times = {"date": "2024-05-13T14:00:00", "date_unixtime": "1715601600"}
    sender = {"from": author.title(), "from_id": f"user{ord(author[0])}"}
    return {"id": number, "type": "message", **times, **sender, "text": text, **more}


def chat(id_, *messages, type_="private_supergroup", name="Rivers"):
    return {"name": name, "type": type_, "id": id_, "messages": list(messages)}


CHAT = chat(
    7,
    {"id": 1, "type": "service", "date": TIME, "actor_id": "user97", "action": "topic_created"},
    message(2, "ana", reply_to_message_id=1),
    message(
        3,
        "ben",
        [
            'a "}" for ',
            {"type": "mention", "text": "@cy"},
            {"type": "mention_name", "text": " and Dee: ", "user_id": 100},
            {"type": "link", "text": "news.example/river"},
            {"type": "text_link", "text": "!", "href": "https://maps.example/"},
        ],
        reply_to_message_id=2,
    ),
    message(4, "ben", "flood", forwarded_from="River News", forwarded_from_id="channel5"),
)

DYNAMIC_GEXF = """<gexf><graph defaultedgetype="directed" mode="dynamic">
<attributes class="node"><attribute id="0" title="Age" type="integer"/></attributes>
<attributes class="edge"><attribute id="weight" title="Weight" type="double"/></attributes>
<nodes><node id="a"><attvalues><attvalue for="0" value="3"/></attvalues></node></nodes><edges>
<edge source="a" target="b" type="reply"><attvalues>
<attvalue for="weight" value="20" timestamp="2024-01-20"/>
<attvalue for="weight" value="10" timestamp="2024-01-21"/></attvalues>
<spells><spell timestamp="2024-01-20"/><spell timestamp="2024-01-21"/></spells></edge>
<edge source="a" target="c" type="quote" weight="3">
<spells><spell start="2024-01-20" end="2024-01-21"/><spell start="2024-01-22"/></spells></edge>
<edge source="a" target="d" kind="mention" timestamps="&lt;[2024-01-20, 2024-01-23]&gt;"/>
</edges></graph></gexf>"""

FILES = {
    "Bluesky feed": json.dumps({"feed": SKY_FEED}),
    "outbox": json.dumps(OUTBOX) + json.dumps(ACTOR),
    "Telegram": json.dumps({"chats": {"list": [CHAT]}}, indent=1),
    "dynamic GEXF": DYNAMIC_GEXF,
    "node-link": json.dumps(
        {"nodes": [{"id": "a", "age": 3}, {"id": "b"}], "links": [{"source": 0, "target": 1}]}
    ),
}
