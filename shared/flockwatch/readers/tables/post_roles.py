"""Which column of a table of posts has which role: its name suggests one, and its values must fit.

A party is an account that a post involves. Its role holds handles, `<party>_id` ids, and
`<party>_post` the id or address of its post. `kind` says what the `referenced` party is to the
post, and `references` holds all of that in one cell, as Twitter's API v2 does.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import polars as pl

from flockwatch.readers.options import ReadOptions
from flockwatch.readers.spellings import MIDNIGHT
from flockwatch.readers.table import plain
from flockwatch.readers.tables.cells import PROFILE_LINK, are_printed, printed_accounts
from flockwatch.readers.tables.contents import (
    NEVER_ACCOUNTS,
    SCIENTIFIC,
    WHOLE_NUMBERS,
    WORDS,
    ZERO_FILLED,
    Content,
    Contents,
)
from flockwatch.readers.tables.producers import PRODUCERS, Producer
from flockwatch.readers.vocabulary import TYPE_WORDS

_OWN = "(comment|tweet|status|post|message)?"
_POST = "(status|tweet|post|comment|message)"
_USER = "(user|author|account|owner)"
_PARTIES = {
    "retweeted": f"(retweet(ed)?|rt|repost(ed)?|reblog(ged)?)(from|of)?{_POST}?|original{_POST}?",
    "replied": f"((in)?(reply|replied|replying|response)to|replied|(comment)?parent){_POST}?"
    "|to(?=user)",
    "quoted": f"quoted?{_POST}?",
    "mentioned": "(entities)?(user)?mention(s|ed)?",
    "reposter": "(retweet|repost)(er|edby|by)",
    "referenced": f"retweetorquote|sourcetweet|referenced{_POST}?",
}
_HANDLE = f"{_USER}?(screenname|username|handle|sn|acct)s?|{_USER}(name)?s?"


def _party_names(party: str, words: str) -> dict[str, tuple[str, ...]]:
    ids = f"({words})({_USER}(id|did)|uid)s?"
    if party == "mentioned":
        return {
            "mentioned_id": (f"{ids}(str)?|({words})ids?",),
            party: (f"({words})({_HANDLE}|names?)", words, "entities(str)?"),
        }
    # A name with no word for an account, such as `reply_to`, may hold accounts or posts.
    bare = f"(?!original)({words})"
    return {
        f"{party}_id": (f"{ids}str", ids, f"{bare}id"),
        party: (f"({words})({_HANDLE})", bare),
        f"{party}_post": (f"{bare}{_POST}?idstr", f"{bare}{_POST}?(id|uri|url)", bare),
    }


# For each role, patterns of plain names, best first. A column takes the first role that it fits.
_NAMES: dict[str, tuple[str, ...]] = {
    "text": (
        "(extendedtweet)?fulltext",
        "text",
        f"{_OWN}(text|body|content)|rawcontent|renderedcontent|selftext|embeddedtext",
        "tweet|message|comment|caption|post|status|texto|texte|text(original|display)",
        "tweets|posts|(?!.*(retweet|quote|parent|repl|user|author|source|alt|con)).*text",
    ),
    "author_id": (
        f"{_OWN}(from)?({_USER}|poster|sender)idstr",
        f"{_OWN}(from)?({_USER}|poster|sender|commenter)(id|did|channelid)|fromid|iduser",
    ),
    "author": (
        f"{_OWN}(from)?{_USER}?(screenname|handle|acct)|twitter(handle|username|user|account)",
        f"{_OWN}{_USER}username",
        "username|fromuser(name)?",
        "author|user|(comment|tweet)(author|user)(name)?|commenter|tweeter",
        f"{_OWN}({_USER}|poster|sender|from|postedby)(name)?|usuario|autor|auteur|utilisateur",
        "name|authordisplayname|channelusername",
    ),
    "id": (
        "(tweet|status|comment)id(str)?",
        "idstr",
        "id",
        "(post|message|twitter)id|uri",
    ),
    "time": (
        f"{_OWN}created(at|utc|time|date|on)?(utc)?",
        f"{_OWN}(unix)?(timestamp|datetime)(utc)?|(tweet|post|comment)(posted)?time",
        f"{_OWN}(publish(ed)?|posted|creation)(at|on|date|time)?",
        f"{_OWN}date(utc|created|posted)?|fecha|datum",
        "time(utc)?|utc|when",
    ),
    "clock": ("time(utc)?",),
    **{
        role: names
        for party in _PARTIES
        for role, names in _party_names(party, _PARTIES[party]).items()
    },
    "retweeted_text": ("retweet(ed)?(status)?(full)?text",),
    "references": ("referenced(tweets|posts)",),
    "is_retweet": ("is(retweet|rt|repost|reblog)(ed)?", "retweet|repost"),
    "kind": (f"({_POST}|reference|referencedtweets?|sourcetweet)?type",),
    "urls": (
        "(entities)?(urls?)?expanded(urls?)?",
        "(entities)?urls|(out)?links",
        "entities(str)?",
    ),
    "permalink": (f"{_OWN}(url|link|permalink)|twitterurl",),
    "name": (f"(from)?{_USER}?(display|full|real)name", f"({_USER}|from)?name|author|user"),
    "location": (f"{_USER}location", "location"),
    "bio": (f"{_USER}(description|bio)", "description|bio"),
    "network": ("network|platform",),
}
_SINGLE_PARTIES = ("author", "retweeted", "replied", "quoted")
LINKED_PARTIES = tuple(_PARTIES)
_ACCOUNT_WORD = re.compile("user|author|account|owner|name|handle|mention|uid")
_DEVICE = "(?i)iphone|ipad|ios|android|web|desktop|mobile"
# A rough share, for edited posts and handles that changed hands.
_STRAY_ROWS = 0.02


@dataclass
class PostColumns:
    """The roles that were found, and why a column with a fitting name did not get one."""

    producer: Producer | None
    roles: dict[str, str] = field(default_factory=dict)
    misfits: dict[str, str] = field(default_factory=dict)
    # Columns that are empty in the first rows, and whose names leave no doubt.
    empty: dict[str, str] = field(default_factory=dict)

    def authors(self) -> list[str]:
        """The columns that say who wrote a post."""
        return [self.roles[role] for role in ("author", "author_id") if role in self.roles]

    def parties(self) -> set[str]:
        """The other accounts that some column is about."""
        found = {role.partition("_")[0] for role in self.roles}
        return found & {*LINKED_PARTIES, "references"}


def role_words(role: str) -> str | None:
    """What a note calls a role of posts or links; None for one that only refines another."""
    party, _, part = role.partition("_")
    if party in LINKED_PARTIES and part in ("", "id"):
        words = {"replied": "replied-to", "reposter": "reposting"}.get(party, party) + " account"
        return f"{words}'s id" if part else words
    main = ("source", "target", "type", "weight", "author", "text", "time", "clock", "id")
    return {"author_id": "author's id"}.get(role, role if role in main else None)


def is_post_header(names: Sequence[str]) -> bool:
    """Whether some plain names say what a post says, or whom it answers, and who or when."""

    def has(*roles: str) -> bool:
        patterns = [pattern for role in roles for pattern in _NAMES[role]]
        return any(re.fullmatch("|".join(patterns), name) for name in names)

    if has("text"):
        return has("author", "author_id", "time", "id", "replied", "retweeted")
    return has("author", "author_id") and has("replied_id", "retweeted_id", "replied_post")


def post_columns(contents: Contents, options: ReadOptions) -> PostColumns:
    """The user's choices come first, then a known tool's columns, then names in common use."""
    table = contents.table
    found = PostColumns(next((p for p in PRODUCERS if p.fits(table.names)), None))
    for role in ("author", "text", "time"):
        if name := table.chosen(getattr(options, f"{role}_column")):
            found.roles[role] = name
    chosen = set(found.roles.values())
    for role, name in _candidates(found, table.names):
        taken = name in found.roles.values() and not name.startswith("entities")
        if role in found.roles or taken or name in chosen:
            continue
        if contents[name] is Content.NOTHING:
            if _is_unmistakable(found, role, name) and name not in found.empty.values():
                found.empty.setdefault(role, name)
        elif _fits(contents, found, role, name):
            found.roles[role] = name
        else:
            found.misfits.setdefault(role, name)
    # An id column may be about something else than the account that the user chose.
    both = found.authors()
    if (
        options.author_column
        and both[1:]
        and any(_at_odds(contents, *p) for p in permutations(both))
    ):
        del found.roles["author_id"]
    dated = (name for name in table.names if contents[name] is Content.DATES)
    if table.header is None and (name := next(dated, None)):
        found.roles.setdefault("time", name)
    return found


def _at_odds(contents: Contents, key: str, *others: str) -> bool:
    """Whether more than a stray few rows share a value of `key`, but differ in other columns."""
    return contents.share_at_odds([key], list(others)) > _STRAY_ROWS


def _candidates(found: PostColumns, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    declared = found.producer.roles() if found.producer else []
    free = [name for name in names if name not in {name for _, name in declared}]
    for role in dict.fromkeys([*_NAMES, *(role for role, _ in declared if role)]):
        yield from ((role, name) for own, name in declared if own == role and name in names)
        for pattern in _NAMES.get(role, ()):
            yield from ((role, name) for name in free if re.fullmatch(pattern, name))


def _is_unmistakable(found: PostColumns, role: str, name: str) -> bool:
    """Whether a column may have a role about links by its name alone."""
    party, _, part = role.partition("_")
    if party not in (*LINKED_PARTIES, "references", "urls", "kind", "is"):
        return False
    if found.producer and (role, name) in found.producer.roles():
        return True
    says_account = bool(_ACCOUNT_WORD.search(name))
    if part == "post":
        return name.endswith(("id", "idstr")) and not says_account
    return says_account and name != "mentions"


def _fits(contents: Contents, found: PostColumns, role: str, name: str) -> bool:
    content, values = contents[name], contents.values(name)
    # Of an object, only an account with a handle is read.
    if role.partition("_")[0] in _SINGLE_PARTIES and are_printed(values):
        return role in _SINGLE_PARTIES and bool(printed_accounts(values).list.len().sum())
    match role:
        case "text":
            loose = not re.fullmatch("|".join(_NAMES["text"][:3]), name)
            return content in (Content.PROSE, Content.NAMES) or (
                not loose and content in (Content.HANDLES, Content.ADDRESSES, Content.OBJECTS)
            )
        case "author":
            if name == "name" and ("author_id" in found.roles or content is not Content.HANDLES):
                return False
            if content in WHOLE_NUMBERS:
                return "author_id" not in found.roles and not contents.are_flags(name)
            return content in (Content.HANDLES, Content.OBJECTS) or contents.mostly(
                name, PROFILE_LINK
            )
        case "id":
            return _identifies_posts(contents, found, name)
        case "time" | "repost_time":
            return contents.holds_times(name) and not _has_finer_time(contents, name)
        case "clock":
            days = contents.values(found.roles["time"]) if "time" in found.roles else values
            timed = days.str.strip_suffix(MIDNIGHT).str.contains(r":|^\d+$").any()
            return not timed and bool(values.str.contains(r"^\d\d?:\d\d").all())
        case "is_retweet":
            return contents.is_binary(name)
        case "kind":
            return any(TYPE_WORDS.get(plain(word)) for word in values.unique())
        case "references":
            return content is Content.OBJECTS
        case "urls" | "permalink":
            return values.str.contains(r":\\?/\\?/").any()
        case "network":
            return content is Content.HANDLES and not values.str.contains(_DEVICE).any()
        case "name" | "location" | "bio" | "title" | "retweeted_text" | "referenced_text":
            return content in (*WORDS, Content.PROSE, Content.ADDRESSES)
        case "zone" | "thread":
            return True
    return _fits_party(contents, found, role, name)


def _fits_party(contents: Contents, found: PostColumns, role: str, name: str) -> bool:
    content = contents[name]
    if role.startswith("mentioned") and content is Content.PROSE:  # several, between spaces
        return bool(contents.values(name).str.contains(r"^[@\w.:,;|\s-]*$").all())
    if content in NEVER_ACCOUNTS or (content is Content.NAMES and not role.startswith("mentioned")):
        return False
    among_posts = "id" in found.roles and contents.shared(name, found.roles["id"]) > 0
    among_authors = any(contents.shared(name, author) for author in found.authors())
    says_account = bool(_ACCOUNT_WORD.search(name))
    if role.endswith("_id"):  # `parent_id` is an account's only if its values say so
        return says_account or role == "author_id" or (among_authors and not among_posts)
    if role.endswith("_post"):
        listed = among_posts and not contents.is_binary(name)
        return content is not Content.NUMBERS or listed or name.endswith(("id", "idstr"))
    if content is Content.NUMBERS:
        numbered = all(contents[author] in WHOLE_NUMBERS for author in found.authors())
        counts = name.endswith("s") or contents.is_binary(name)
        return numbered and not counts and (says_account or (among_authors and not among_posts))
    if content in (Content.IDS, Content.ROUNDED, Content.ADDRESSES):
        return says_account or among_authors
    return says_account or among_authors or not among_posts


def _identifies_posts(contents: Contents, found: PostColumns, name: str) -> bool:
    """Events with one id count once, so the number of a row or of a thread must not pass for it."""
    if contents[name] in NEVER_ACCOUNTS:
        return False
    if contents[name] is Content.NUMBERS and name == "id" and _counts_rows(contents.values(name)):
        return False
    post = [found.roles[role] for role in ("text", "author") if role in found.roles]
    rounded = contents.values(name).str.contains(f"^{SCIENTIFIC}$|{ZERO_FILLED}").all()
    return not rounded and not _at_odds(contents, name, *post)


def _counts_rows(values: pl.Series) -> bool:
    first = values.head(3).to_list()
    return first in (["0", "1", "2"], ["1", "2", "3"])


def _has_finer_time(contents: Contents, name: str) -> bool:
    """Whether a column has only days, and another has the same moments with their time of day."""
    if contents.values(name).str.contains(r":|^\d{9}").any():
        return False
    finer = (other for other in ("timestamp", "datetime", "time") if other in contents.table.names)
    return any(other != name and contents.holds_times(other) for other in finer)
