"""One small conversation in the columns of each known tool.

Ana (101) retweets Ben (102). Ben replies to Cleo (103), mentions Dev (104) and shares a page.
Cleo quotes Dev, and Dev only posts.
"""

import json

from tests.readers import samples
from tests.readers.reading import micros

IDS = {"ana": "101", "ben": "102", "cleo": "103", "dev": "104"}
PAGE, QUOTED = "https://example.org/map", "https://twitter.com/dev/status/90004"
NOON = micros(2024, 5, 13, 12)
ORIGINAL = "the river is up, says @dev"
_FACTS = {
    "ana": {"text": f"RT @ben: {ORIGINAL}", "rt": "ben", "rt_post": "80001", "mentions": "ben dev"},
    "ben": {
        "text": "@cleo thanks for the map, ask @dev https://t.co/abc",
        "re": "cleo",
        "re_post": "90003",
        "mentions": "cleo dev",
        "url": PAGE,
    },
    "cleo": {"text": f"look at this one {QUOTED}", "qt": "dev", "qt_post": "90004", "url": QUOTED},
    "dev": {"text": "a quiet day on the river"},
}
LINKS = {
    ("retweet", "ana", "ben"),
    ("reply", "ben", "cleo"),
    ("mention", "ben", "dev"),
    ("quote", "cleo", "dev"),
}
_KINDS = {"rt": "retweeted", "re": "replied_to", "qt": "quoted"}


def _post(author, facts):
    """Every spelling of a post's facts that some tool has."""
    id_, mentioned = f"9000{IDS[author][-1]}", facts.get("mentions", "").split()
    users = [{"screen_name": name, "id_str": IDS[name]} for name in mentioned]
    links = [{"expanded_url": facts["url"]}] if "url" in facts else []
    other = next((key for key in ("rt", "qt") if key in facts), "")
    post = facts | {f"{key}_id": IDS[facts[key]] for key in _KINDS if key in facts}
    post |= {
        "id": id_,
        "handle": author,
        "user": IDS[author],
        "name": f"{author.title()} Reis",
        "bio": "I like to draw maps",
        "time": "2024-05-13 12:00:00",
        "unix": str(NOON // 10**6),
        "day": "2024-05-13",
        "clock": "14:00:00",
        "zone": "+0200",
        "joined": "2009-01-02 10:00:00",
        "app": "Twitter for iPhone",
        "false": "FALSE",
        "count": str(7 * len(facts["text"])),
        "is_rt": str("rt" in facts).upper(),
        "own_text": ORIGINAL if "rt" in facts else facts["text"],
        "link": f"https://twitter.com/{author}/status/{id_}",
        "thread": facts.get("re_post", id_),
        "kind": _KINDS.get(other, ""),
        "other_id": post.get(f"{other}_id", ""),
        "other_post": facts.get(f"{other}_post", ""),
        "qt_link": QUOTED if "qt" in facts else "",
        "mention_ids": " ".join(IDS[name] for name in mentioned),
        "id_list": str([int(IDS[name]) for name in mentioned]),
        "url_list": str([link["expanded_url"] for link in links]),
        "re_list": str(users[:1] if "re" in facts else []),
        "entities": json.dumps({"user_mentions": users, "urls": links}),
        "users": json.dumps([{"username": name, "id": IDS[name]} for name in mentioned]),
        "links": json.dumps(links),
    }
    return post | {f"x{key}": f"x{value}" for key, value in post.items() if value.isdecimal()}


POSTS = [_post(author, facts) for author, facts in _FACTS.items()]
# Each column with the fact that it holds.
SHAPES = {
    "rtweet": """user_id=xuser status_id=xid created_at=time screen_name=handle text=own_text
    source=app reply_to_status_id=xre_post reply_to_user_id=xre_id reply_to_screen_name=re
    is_retweet=is_rt retweet_count=count urls_expanded_url=url mentions_user_id=mention_ids
    mentions_screen_name=mentions quoted_status_id=xqt_post quoted_user_id=xqt_id
    quoted_screen_name=qt retweet_status_id=xrt_post retweet_user_id=xrt_id retweet_screen_name=rt
    status_url=link name=name description=bio account_created_at=joined""",
    "twitteR": """text=text favorited=false favoriteCount=count replyToSN=re created=time
    replyToSID=re_post id=id replyToUID=re_id statusSource=app screenName=handle
    retweetCount=count isRetweet=is_rt retweeted=false""",
    "academictwitteR": """tweet_id=id user_username=handle text=text source=app created_at=time
    author_id=user in_reply_to_user_id=re_id user_name=name user_created_at=joined
    sourcetweet_type=kind sourcetweet_id=other_post sourcetweet_author_id=other_id""",
    "minet": """id=id timestamp_utc=unix user_screen_name=handle text=text to_username=re
    to_userid=re_id to_tweetid=re_post source_name=app user_id=user user_name=name
    user_friends=count retweeted_id=rt_post retweeted_user=rt retweeted_user_id=rt_id
    quoted_id=qt_post quoted_user=qt quoted_user_id=qt_id url=link links=url
    mentioned_names=mentions mentioned_ids=mention_ids""",
    "4CAT": """id=id thread_id=thread timestamp=time unix_timestamp=unix link=link body=text
    author=handle author_fullname=name author_id=user author_followers=count source=app
    is_retweet=is_rt retweeted_user=rt quoted_user=qt replied_user=re urls=url mentions=mentions""",
    "DMI-TCAT": """id=id time=unix created_at=time from_user_name=handle text=text
    retweet_count=count to_user_name=re in_reply_to_status_id=re_post quoted_status_id=qt_post
    source=app from_user_id=user from_user_realname=name from_user_created_at=joined
    urls_expanded=url mentions=mentions""",
    "Twitter's information operations": """tweetid=id userid=user user_display_name=name
    user_screen_name=handle following_count=count account_creation_date=joined tweet_text=text
    tweet_time=time tweet_client_name=app in_reply_to_userid=re_id in_reply_to_tweetid=re_post
    quoted_tweet_tweetid=qt_post is_retweet=is_rt retweet_userid=rt_id retweet_tweetid=rt_post
    urls=url_list user_mentions=id_list""",
    "TAGS": """id_str=id from_user=handle text=text created_at=time in_reply_to_user_id_str=re_id
    in_reply_to_screen_name=re from_user_id_str=user in_reply_to_status_id_str=re_post source=app
    user_friends_count=count status_url=link entities_str=entities""",
    "twarc-csv": """id=id conversation_id=thread referenced_tweets.replied_to.id=re_post
    referenced_tweets.retweeted.id=rt_post referenced_tweets.quoted.id=qt_post author_id=user
    in_reply_to_user_id=re_id retweeted_user_id=rt_id quoted_user_id=qt_id created_at=time
    text=text source=app entities.mentions=users entities.urls=links author.created_at=joined
    author.username=handle author.name=name""",
    "twint": """id=id conversation_id=thread date=day time=clock timezone=zone user_id=user
    username=handle name=name tweet=text urls=url_list replies_count=count link=link
    retweet=false quote_url=qt_link reply_to=re_list""",
    "posts": """Tweet_ID=id Posted_At=time Author=handle Message=text Likes=count Retweet_Of_User=rt
    In_Reply_To=re Quoted_Author=qt Links=url""",
}


def columns(shape):
    """A tool's table, as the cells under each title."""
    pairs = (pair.split("=") for pair in SHAPES[shape].split())
    return {title: [post.get(fact, "") for post in POSTS] for title, fact in pairs}


def as_csv(table, **dialect):
    return samples.table(table, *zip(*table.values(), strict=True), **dialect)


def named(rows):
    """Some rows, with each account's id replaced by its handle."""
    handles = {id_: handle for handle, id_ in IDS.items()}
    return {tuple(handles.get(cell, cell) for cell in row) for row in rows}
