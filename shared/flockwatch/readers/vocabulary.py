"""The words that edge lists use for their columns and types, as plain names, best first."""

import re

from flockwatch.model.events.kinds import Kind


def _words(text: str, kind: Kind | None = None) -> dict[str, Kind | None]:
    return dict.fromkeys(text.split(), kind)


# Each with the type of event that the name implies.
SOURCES = {
    **_words("follower followers", Kind.FOLLOW),
    **_words("retweeter retweeting retweetedby reposter booster", Kind.RETWEET),
    **_words("replier replying", Kind.REPLY),
    **_words("quoter quoting", Kind.QUOTE),
    **_words("mentioner mentioning", Kind.MENTION),
    **_words("source from src sender actor ego origin vertex1 node1 user1 account1 id1"),
    **_words("usera nodea accounta startid quelle origen origem origine"),
}
TARGETS = {
    **_words("target to dst dest destination tgt trg receiver recipient alter"),
    **_words("followee followed following follows friend leader followees friends", Kind.FOLLOW),
    **_words("retweeted retweetee reposted originalauthor", Kind.RETWEET),
    **_words("repliedto replyto inreplyto replied", Kind.REPLY),
    **_words("quoted", Kind.QUOTE),
    **_words("mentioned mention", Kind.MENTION),
    **_words("vertex2 node2 user2 account2 id2 userb nodeb accountb endid ziel cible destino"),
}
# These name an end only if its cells are lists. Otherwise they are counts.
LISTED_ENDS = ("followers", "followees", "friends")
# Beside a named end, these are the other one: `user,follower` and `user,following`.
EITHER_END = ("user", "account", "author", "screenname", "handle")

OTHER_COLUMNS = {
    role: tuple(names.split())
    for role, names in {
        "type": "eventtype interactiontype edgetype interaction relationship relation kind action "
        "event type",
        "time": "time timestamp datetime createdat created date ts unixtime epoch timeutc "
        "timestamputc dateutc eventtime createdutc createdtime",
        "weight": "weight edgeweight count weights strength frequency freq value n",
        "id": "id eventid tweetid statusid postid",
        "text": "text fulltext content tweet hashtags",
        "network": "network platform",
        "ref": "ref",
        "urls": "urls",
    }.items()
}

# Gephi's `Type` column holds these, and says nothing of what an edge is.
UNDIRECTED = ("undirected", "mutual")
DIRECTIONS = ("directed", *UNDIRECTED)

NETWORKS = ("network", "platform", "site")
ACCOUNT_IDS = ("userid", "accountid", "idstr", "did")
PROFILE_COLUMNS = {
    field: tuple(names.split())
    for field, names in {
        "handle": "handle username screenname userscreenname twitterhandle twitterusername acct "
        "account user",
        "name": "name displayname fullname",
        "location": "location userlocation place city",
        "bio": "bio description userdescription biography about",
        "interests": "interests skills",
        "links": "links link website url",
        "posts": "posts tweets",
    }.items()
}

_OTHER_WORDS = {
    Kind.RETWEET: "rt retweeted repost reposts reposted reblog boost share",
    Kind.REPLY: "re replies replied repliedto repliesto replyto",
    Kind.QUOTE: "qt quoted quotetweet",
    Kind.MENTION: "mt mentioned tweetmention replymention quotemention mentionsinreplyto "
    "mentionsinquote mentionsinquotereply",
    Kind.FOLLOW: "following followed",
    Kind.UNFOLLOW: "unfollowed",
    Kind.POST: "tweet selfloop",
}
# As vosonSML and NodeXL call them. The retweeter did not write these.
MENTIONS_IN_RETWEETS = ("retweetmention", "mentionsinretweet")
TYPE_WORDS = {
    word: kind.word
    for kind in Kind
    for word in (kind.word, f"{kind.word}s", *_OTHER_WORDS.get(kind, "").split())
}

_SUFFIX = re.compile(r"(?<=.)(?:user|account|node)?(?:idstr|id|screenname|name|handle)?$")


def stem(name: str) -> str:
    """`from` for `fromuserid`, `user` for `username`."""
    if name in SOURCES or name in TARGETS or name in EITHER_END:
        return name
    return _SUFFIX.sub("", name, count=1)
