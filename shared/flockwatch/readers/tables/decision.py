"""Decides what a table holds before any of it is read.

Each kind is proposed from the whole header and the first rows' values. One plausible reading is
taken; where there are none, or two that nothing tells apart, the table is refused.
"""

from dataclasses import dataclass
from enum import Enum

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import InputTable, as_text, plain
from flockwatch.readers.tables.columns import TYPE, Ends, implied_type, link_roles, named_ends
from flockwatch.readers.tables.contents import Content, Contents
from flockwatch.readers.tables.doubts import (
    AS_ATTRIBUTES,
    AS_LINKS,
    AS_POSTS,
    AS_PROFILES,
    NOTHING,
    refusal,
    refuse_doubled,
)
from flockwatch.readers.tables.post_roles import PostColumns, post_columns
from flockwatch.readers.tables.producers import Producer
from flockwatch.readers.tables.profiles import profile_doubt, profile_roles
from flockwatch.readers.tables.unnamed import starts_with_titles, unnamed_links
from flockwatch.readers.vocabulary import EITHER_END, PROFILE_COLUMNS, TYPE_WORDS, stem

# In an edge list at least this share of the rows have a target; among posts, only some do.
_FILLED = 0.9
# A column is taken to hold accounts if this share of its values are authors too.
_AUTHORS = 0.5
_MAIN_ROLES = ("source", "target", "author", "text", "time", "weight")


class Holds(Enum):
    """What a row is, with the name of the format."""

    LINKS = "edge list"
    POSTS = "posts"
    PROFILES = "profiles"


@dataclass(frozen=True)
class Decision:
    """A table, what it holds, and the column for each role."""

    contents: Contents
    holds: Holds
    roles: dict[str, str]
    producer: Producer | None = None

    def ends(self) -> Ends:
        """The columns of the links' source and target."""
        return self.roles["source"], self.roles["target"]


def decide(table: InputTable, options: ReadOptions, notes: list[str]) -> Decision:
    """Raises `InputError` with the doubt and the options that settle it."""
    as_links = options.source_column or options.target_column
    if options.author_column or options.text_column:
        if as_links:
            raise InputError(f"a table holds either links or posts: {AS_LINKS}; {AS_POSTS}")
        if table.header is None and table.sample.height > 1 and starts_with_titles(table):
            table = table.headed()
        contents = Contents(table)
        return _as_posts(contents, post_columns(contents, options), options)
    if table.header is None:
        table, roles = unnamed_links(table, options, notes)
        return Decision(Contents(table), Holds.LINKS, roles)
    decision = _by_header(Contents(table), options)
    by_name = (role for role in _MAIN_ROLES if not getattr(options, f"{role}_column"))
    refuse_doubled(table, [decision.roles[role] for role in by_name if role in decision.roles])
    return decision


def _by_header(contents: Contents, options: ReadOptions) -> Decision:
    table = contents.table
    misfits: list[str] = []
    ends = named_ends(contents, options, misfits)
    links = Decision(contents, Holds.LINKS, link_roles(contents, ends, options)) if ends else None
    if options.columns():
        if not links:
            raise refusal(table, ["found no column for the other end", *misfits], AS_LINKS)
        return links
    posts = post_columns(contents, options)
    are_posts = _are_posts(posts)
    if are_posts and posts.producer:
        return _as_posts(contents, posts, options)
    roles = profile_roles(contents)
    asked = TYPE_WORDS.get(plain(options.type or "")) == Kind.PROFILE.word
    doubt = profile_doubt(contents, roles) if roles and not asked else None
    profiles = Decision(contents, Holds.PROFILES, roles) if roles and not doubt else None
    if profiles and asked and not (links and "type" in links.roles):
        return profiles
    if links and (not are_posts or _are_links(links, posts, options)):
        if profiles and _may_be_profiles(links, profiles):
            raise _two_readings(table, links.ends(), "profiles", AS_PROFILES)
        return links
    if profiles and (not are_posts or _is_about_people(table, posts)):
        return profiles
    if are_posts or ("text" in posts.roles and not doubt):
        return _as_posts(contents, posts, options)
    if doubt:
        raise refusal(table, [f"it may hold posts or profiles: {doubt}"], AS_POSTS, AS_PROFILES)
    raise refusal(table, misfits or [NOTHING], AS_LINKS, AS_POSTS, AS_ATTRIBUTES)


def _are_posts(posts: PostColumns) -> bool:
    """Whether the rows have an author, and a text or whom they act on."""
    by_someone = posts.authors() or "author" in posts.misfits or posts.producer
    parties = len(posts.parties())
    is_post = "text" in posts.roles or parties > 1 or (parties and "id" in posts.roles)
    return bool(by_someone and is_post)


def _is_about_people(table: InputTable, posts: PostColumns) -> bool:
    """Whether there are `interests`, or the text is a remark on an account or all its `posts`."""
    text = posts.roles.get("text")
    remark = text in ("status", "comment") and not posts.roles.keys() & {"time", "id"}
    gathered = remark or text in PROFILE_COLUMNS["posts"]
    return gathered or table.first_of(*PROFILE_COLUMNS["interests"]) is not None


def _are_links(links: Decision, posts: PostColumns, options: ReadOptions) -> bool:
    """Whether rows that could be posts are rather links. Raises if they may be either."""
    contents, (source, target) = links.contents, links.ends()
    filled = contents.share_filled(target) >= _FILLED
    typed = "type" in links.roles and contents.mostly(links.roles["type"], TYPE)
    if typed and implied_type(source, target) is None:
        return True
    if filled and (options.type or options.reverse or options.weight_column):
        return True
    acts = stem(source) not in EITHER_END
    if stem(target) in map(stem, posts.roles.values()) or not contents.share_filled(target):
        only_link = "text" not in posts.roles and len(posts.parties()) == 1
        return filled and (only_link or acts)
    is_author = acts and set(posts.authors()) <= {source}
    if filled and (is_author or "weight" in links.roles or contents.shared(target, source)):
        return True
    raise _two_readings(contents.table, (source, target), "posts", AS_POSTS)


def _may_be_profiles(links: Decision, profiles: Decision) -> bool:
    """Whether each row describes another account, and the other end only has a suggestive name."""
    own = [end for end in links.ends() if end in profiles.roles.values()]
    described = profiles.roles.keys() & {"name", "bio", "location", "interests"}
    if not (len(own) == 1 and described and _never_repeats(links.contents, own[0])):
        return False
    return not links.contents.shared(*links.ends())


def _two_readings(table: InputTable, ends: Ends, other: str, way: str) -> InputError:
    source, target = map(table.title, ends)
    doubt = f"it may hold links from {source} to {target}, or {other}"
    return refusal(table, [doubt], AS_LINKS, way)


def _as_posts(contents: Contents, posts: PostColumns, options: ReadOptions) -> Decision:
    """Refuses posts whose author or text is in doubt, or whose links would be lost."""
    table = contents.table
    unused = [name for name in table.names if name not in posts.roles.values()]
    _check_author(contents, posts, options)
    if not posts.roles.keys() & {"text", "title"}:
        if name := next((name for name in unused if contents[name] is Content.PROSE), None):
            doubt = f"it holds posts, and {table.title(name)} may be their text"
            raise refusal(table, [doubt], "name the column of texts with --text-column")
        marks_retweets = "retweeted" in posts.parties() or "is_retweet" in posts.roles
        if "mentioned" in posts.parties() and not (marks_retweets or options.author_column):
            raise refusal(table, ["without a text, a retweet would pass for mentions"], AS_POSTS)
    if not (posts.parties() or posts.producer or options.author_column):
        for name in unused:
            if _holds_other_authors(contents, posts, name):
                raise _two_readings(table, (posts.authors()[0], name), "posts", AS_POSTS)
    return Decision(contents, Holds.POSTS, posts.empty | posts.roles, posts.producer)


def _check_author(contents: Contents, posts: PostColumns, options: ReadOptions) -> None:
    table, misfit = contents.table, posts.misfits.get("author")
    name_it = "name the column of authors with --author-column"
    match posts.authors():
        case [handle, id_] if _never_repeats(contents, id_) and contents.share_at_odds(
            [handle], [id_]
        ):
            doubt = f"one {table.title(handle)} has several values of {table.title(id_)}"
            raise refusal(table, [doubt], name_it)
        case [] if misfit and contents[misfit] is Content.NAMES:
            doubt = f"{contents.holds(misfit)}, not handles, so two people may share one"
            raise refusal(table, [doubt], "to take them as accounts, name it with --author-column")
        case [] if misfit:
            raise refusal(table, [f"{contents.holds(misfit)}, not authors"], name_it)
        case [] if not options.account:
            owner = "if they are all one account's, pass --account"
            raise refusal(table, ["it holds posts, but not who wrote them"], name_it, owner)


def _never_repeats(contents: Contents, name: str) -> bool:
    return contents.values(name).is_unique().all()


def _holds_other_authors(contents: Contents, posts: PostColumns, name: str) -> bool:
    """Whether a column with no role mostly names the authors of other rows."""
    for author in posts.authors():
        if contents[name] is contents[author] is not Content.NUMBERS:
            sample = contents.table.sample
            differs = (as_text(sample[name]) != as_text(sample[author])).sum()
            if contents.shared(name, author) > _AUTHORS and 2 * differs > sample.height:
                return True
    return False
