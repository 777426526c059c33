"""The accounts and tweets that a tweet's text and links refer to, where its fields do not say."""

import re
from collections.abc import Iterable

from flockwatch.readers.table import EXACT_IN_FLOAT

UNKNOWN_QUOTES = "links of quotes whose author is not in the file"
_RETWEET = re.compile(r"RT @(\w+)")
# JSON may escape each slash. `i` stands where a link hides the author.
_STATUS = re.compile(r"\b(?:twitter|x)\.com\\?/(?:#!/)?(?!i\b)(\w+)\\?/status(?:es)?\\?/(\d+)")
_MEDIA = re.compile(r"/status/\d+/(?:photo|video)/\d+$")


def retweeted_handle(text: str | None) -> str | None:
    """`name` if the text starts with `RT @name`."""
    match = _RETWEET.match(text or "")
    return match[1] if match else None


def linked_tweets(links: str | None) -> dict[str, str]:
    """The author's handle by tweet id, for each link to a tweet."""
    return {id_: handle for handle, id_ in _STATUS.findall(links or "")}


def shared_urls(urls: Iterable[str | None], quoted: str | None) -> list[str]:
    """Without the links that Twitter adds for a picture, a video or the `quoted` tweet."""
    return [
        url
        for url in urls
        if url and not ("/status" in url and (_MEDIA.search(url) or quoted in linked_tweets(url)))
    ]


def id_text(id_: str | int | float | None) -> str | None:
    """An id as text. A large float has lost digits, and archives write -1 for a lost account."""
    if isinstance(id_, float):
        id_ = int(id_) if abs(id_) < EXACT_IN_FLOAT else None
    return None if id_ in (None, "", -1, "-1") else str(id_)
