"""The tools whose tables of posts are known, with the column that each has for a role.

`post_roles` explains the roles. A column that is not listed here may still get one by its name.
"""

from collections.abc import Collection
from dataclasses import dataclass

from flockwatch.readers import atproto
from flockwatch.readers.table import plain

BLUESKY, REDDIT = atproto.NETWORK, "reddit"


@dataclass(frozen=True)
class Producer:
    """Columns are spelled as the tool spells them, and separated by spaces."""

    name: str
    # A table is this tool's if it has all the columns of one of these groups, split by commas.
    signs: str
    # `role=column`, best first.
    columns: str
    # Columns whose names suggest a role that they do not have.
    misleading: str = ""
    network: str | None = None
    # Whether a line break in a text is written as `\n`.
    escapes_line_breaks: bool = False

    def fits(self, names: Collection[str]) -> bool:
        """Whether some plain names are the header of this tool's table."""
        groups = (group.split() for group in self.signs.split(","))
        return any(all(plain(sign) in names for sign in group) for group in groups)

    def roles(self) -> list[tuple[str, str]]:
        """Each role with a column's plain name. A misleading column has an empty role."""
        pairs = (pair.partition("=")[::2] for pair in self.columns.split())
        unused = (("", name) for name in self.misleading.split())
        return [(role, plain(name)) for role, name in (*pairs, *unused)]


PRODUCERS = (
    Producer(
        "rtweet",
        signs="status_id screen_name text is_retweet",
        columns="""id=status_id time=created_at text=text author_id=user_id author=screen_name
        name=name location=location bio=description urls=urls_expanded_url is_retweet=is_retweet
        retweeted_id=retweet_user_id retweeted=retweet_screen_name retweeted_post=retweet_status_id
        replied_id=reply_to_user_id replied=reply_to_screen_name replied_post=reply_to_status_id
        quoted_id=quoted_user_id quoted=quoted_screen_name quoted_post=quoted_status_id
        mentioned_id=mentions_user_id mentioned=mentions_screen_name permalink=status_url""",
        misleading="url urls_url",
    ),
    Producer(
        "twitteR",
        signs="text screenName replyToSN",
        columns="""id=id time=created text=text author=screenName is_retweet=isRetweet
        replied_id=replyToUID replied=replyToSN replied_post=replyToSID""",
        misleading="retweeted",
    ),
    Producer(
        "academictwitteR",
        signs="tweet_id text sourcetweet_type",
        columns="""id=tweet_id time=created_at text=text author_id=author_id author=user_username
        name=user_name location=user_location bio=user_description replied_id=in_reply_to_user_id
        kind=sourcetweet_type referenced_id=sourcetweet_author_id referenced_post=sourcetweet_id
        referenced_text=sourcetweet_text""",
    ),
    Producer(
        "minet",
        signs="timestamp_utc user_screen_name text",
        columns="""id=id time=timestamp_utc text=text author_id=user_id author=user_screen_name
        name=user_name location=user_location bio=user_description urls=links permalink=url
        retweeted_id=retweeted_user_id retweeted=retweeted_user retweeted_post=retweeted_id
        replied_id=to_userid replied=to_username replied_post=to_tweetid
        quoted_id=quoted_user_id quoted=quoted_user quoted_post=quoted_id
        mentioned_id=mentioned_ids mentioned=mentioned_names""",
    ),
    Producer(
        "minet for Bluesky",
        signs="uri user_did text",
        columns="""id=uri time=timestamp_utc text=original_text text=text author_id=user_did
        author=user_handle name=user_display_name urls=links
        reposter_id=repost_by_user_did reposter=repost_by_user_handle
        repost_time=repost_timestamp_utc replied_id=to_user_did replied_post=to_post_uri
        quoted_id=quoted_user_did quoted=quoted_user_handle quoted_post=quoted_uri
        mentioned_id=mentioned_user_dids mentioned=mentioned_user_handles""",
        misleading="did quoted_did",
        network=BLUESKY,
    ),
    Producer(
        "Reddit",
        signs="author subreddit body, author subreddit title, body link_id parent_id",
        columns="""id=comment_id id=id time=created_utc text=body text=selftext title=title
        author=author author=author.name replied_post=parent_id urls=url""",
        misleading="author_fullname author_id name fullname",
        network=REDDIT,
    ),
    Producer(
        "4CAT",
        signs="id thread_id author body",
        columns="""id=id time=unix_timestamp time=timestamp text=body author_id=author_id
        author=author name=author_fullname name=author_display_name location=author_location
        bio=author_bio urls=urls urls=links permalink=link is_retweet=is_retweet
        retweeted=retweeted_user replied=replied_user replied=replied_author replied=replied_to_user
        replied_post=replied_to_post quoted=quoted_user quoted=quote_author
        quoted_post=quote_tweet_id quoted_post=quoted_post mentioned=mentions""",
    ),
    Producer(
        "DMI-TCAT",
        signs="from_user_name text to_user_name",
        columns="""id=id time=time time=created_at text=text author_id=from_user_id
        author=from_user_name name=from_user_realname location=location bio=from_user_description
        urls=urls_followed urls=urls_expanded replied=to_user_name
        replied_post=in_reply_to_status_id quoted_post=quoted_status_id mentioned=mentions""",
    ),
    Producer(
        "Twitter's archive as a table",
        signs="tweet_id text retweeted_status_user_id expanded_urls",
        columns="""id=tweet_id time=timestamp text=text urls=expanded_urls
        retweeted_id=retweeted_status_user_id retweeted_post=retweeted_status_id
        replied_id=in_reply_to_user_id replied_post=in_reply_to_status_id""",
    ),
    Producer(
        "Twitter's information operations",
        signs="tweetid userid tweet_text tweet_time",
        columns="""id=tweetid time=tweet_time text=tweet_text author_id=userid
        author=user_screen_name name=user_display_name location=user_reported_location
        bio=user_profile_description urls=urls is_retweet=is_retweet
        retweeted_id=retweet_userid retweeted_post=retweet_tweetid
        replied_id=in_reply_to_userid replied_post=in_reply_to_tweetid
        quoted_post=quoted_tweet_tweetid mentioned_id=user_mentions""",
    ),
    Producer(
        "TAGS",
        signs="id_str from_user text",
        columns="""id=id_str time=created_at time=time text=text author_id=from_user_id_str
        author=from_user location=user_location permalink=status_url
        replied_id=in_reply_to_user_id_str replied=in_reply_to_screen_name
        replied_post=in_reply_to_status_id_str mentioned=entities_str urls=entities_str""",
    ),
    Producer(
        "twarc-csv",
        signs="""id author_id text author.username, id author_id text __twarc.version,
        id author_id text referenced_tweets.retweeted.id""",
        columns="""id=id time=created_at text=text author_id=author_id author_id=author.id
        author=author.username name=author.name location=author.location bio=author.description
        retweeted_id=retweeted_user_id retweeted=retweeted_username
        retweeted_post=referenced_tweets.retweeted.id replied_id=in_reply_to_user_id
        replied=in_reply_to_username replied_post=referenced_tweets.replied_to.id
        quoted_id=quoted_user_id quoted=quoted_username quoted_post=referenced_tweets.quoted.id
        references=referenced_tweets mentioned=entities.mentions urls=entities.urls""",
        escapes_line_breaks=True,
    ),
    Producer(
        "Scweet",
        signs="UserScreenName UserName Embedded_text",
        columns="time=Timestamp text=Embedded_text author=UserName name=UserScreenName",
        misleading="Text",
    ),
    Producer(
        "GetOldTweets",
        signs="username to text permalink",
        columns="id=id time=date text=text author=username replied=to permalink=permalink",
    ),
    Producer(
        "twint",
        signs="conversation_id username tweet reply_to",
        columns="""id=id time=created_at time=date clock=time zone=timezone text=tweet
        author_id=user_id author=username name=name urls=urls permalink=link is_retweet=retweet
        replied=reply_to thread=conversation_id quoted_post=quote_url""",
        # Its versions disagree on what these hold.
        misleading="mentions user_rt user_rt_id retweet_id",
    ),
)
