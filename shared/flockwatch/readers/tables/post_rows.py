"""Rows of posts as drafts of events, in which an account is still an id, a handle or both."""

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile, incidental_id
from flockwatch.readers.spellings import MIDNIGHT, STAND_INS, account_problem, bare_id
from flockwatch.readers.table import ERROR, LINE, filled
from flockwatch.readers.tables import cells
from flockwatch.readers.tables.contents import Contents
from flockwatch.readers.tables.post_roles import PostColumns
from flockwatch.readers.tables.producers import BLUESKY, REDDIT
from flockwatch.readers.vocabulary import TYPE_WORDS

# `guess` is the target if nothing else names one: the handle that a reply starts with, or the one
# in the address of a quoted tweet.
_TEXTS = "error type source_id source target_id target guess time id text ref urls network"
DRAFT = pl.Schema({"row": pl.UInt32, "line": pl.Int64} | dict.fromkeys(_TEXTS.split(), pl.String))
_LINKS = {"retweeted": Kind.RETWEET, "replied": Kind.REPLY, "quoted": Kind.QUOTE}
_COMMON = ("row", "line", "time", "id", "network")
_MEDIA = r"/status/\d+/(photo|video)/"
_REFERENCE_FIELDS = {"handle": "", "id": "_id", "post": "_post", "text": "_text"}
_DESCRIPTION = ("name", "location", "bio")
# How handles are spelled: on Twitter, on Bluesky, and where authors have dots in theirs.
_WORD, _DOMAIN, _DOTTED = r"[A-Za-z0-9_]+", r"[\w-]+(?:\.[\w-]+)+", r"\w+(?:[.@-]\w+)*"
# Handles have dots if this share of the mentions do. On Twitter, only a few lack a space there.
_DOTTED_SHARE = 0.05
_SUBREDDIT = r"reddit\.com/r/"
_TRUE = "(?i)^(1|true|yes|wahr|vrai|verdadero)$"
# Where this share of the marked retweets start with `RT @name`, the text is the retweet's own.
_MOSTLY_PREFIXED = 0.9
_NONE = pl.lit(None, pl.String)


class Drafter:
    """Turns frames into tables of `DRAFT`. What needs the whole column is decided beforehand."""

    def __init__(self, contents: Contents, columns: PostColumns, owner: str | None) -> None:
        self._roles, self._owner = columns.roles, owner
        producer = columns.producer
        self._escaped = bool(producer and producer.escapes_line_breaks)
        authors = pl.concat([pl.Series(dtype=pl.String), *map(contents.values, columns.authors())])
        decentralised = cells.are_of_bluesky(authors)
        self.network = (producer and producer.network) or (BLUESKY if decentralised else None)
        if "permalink" in self._roles and contents.mostly(self._roles["permalink"], _SUBREDDIT):
            self.network = REDDIT
        dotted = authors.str.contains(r"^@?[\w-]+[.@][\w.@-]+$").any()
        if "text" in self._roles and not producer:
            texts = contents.values(self._roles["text"])
            mentions = texts.str.extract_all(r"\B@\w+(?:\.[a-z\d_])?").explode().drop_nulls()
            dotted |= mentions.str.contains(r"\.").sum() > _DOTTED_SHARE * len(mentions)
        self._handle = _DOMAIN if decentralised else _DOTTED if dotted else _WORD
        self._mention = r"/?u/[\w-]+" if self.network == REDDIT else f"@{self._handle}…?"

    def draft(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The profiles and events of some rows."""
        posts = self._with_references(self._posts(frame))
        posts = self._with_addresses(self._with_retweets(posts))
        bad = posts.filter(pl.col("error").is_not_null())
        posts = posts.filter(pl.col("error").is_null())
        own = posts.filter(~pl.col("shared"))
        mentions = self._mentions(posts)
        reposts = posts.filter(_has("reposter"))
        parts = [
            bad.select("row", "line", "error"),
            _profiles(posts, mentions),
            _events(own, Kind.POST, "text", "urls"),
            _links(posts.filter("shared"), "retweeted", "text", "urls"),
            _links(own.filter(_has("replied") | _is(Kind.REPLY)), "replied", "guess"),
            _links(own.filter(_has("quoted")).with_columns(guess="in_address"), "quoted", "guess"),
            _events(mentions.filter(~pl.col("shared")), Kind.MENTION, "target_id", "target"),
            _events(reposts, Kind.RETWEET, "text", "urls", "repost_time", "reposter", "reposter_id")
            .with_columns(target_id="source_id", target="source", ref="id")
            .with_columns(source_id="reposter_id", source="reposter")
            .with_columns(time=pl.coalesce("repost_time", "time")),
        ]
        return pl.concat([DRAFT.to_frame(), *parts], how="diagonal").select(DRAFT.names())

    def _posts(self, frame: pl.DataFrame) -> pl.DataFrame:
        """A column for every role, be it null, in our spelling."""

        def cell(role: str) -> pl.Expr:
            return filled(frame, self._roles.get(role))

        def id_(role: str) -> pl.Expr:
            value = cells.column_ids(frame, self._roles.get(role))
            return value if role in ("id", "author_id") else value.replace("0", None)

        columns = {role: cell(role) for role in (*_DESCRIPTION, "references", "repost_time")}
        for party in ("author", *_LINKS, "reposter", "referenced"):
            columns |= {
                party: cells.account(bare_id(cell(party))),
                f"{party}_id": cells.account(id_(f"{party}_id")),
                f"{party}_post": cells.post_id(id_(f"{party}_post")),
                f"{party}_text": cell(f"{party}_text"),
            }
        in_id = cell("id").str.extract(cells.YOUTUBE_REPLY)
        columns["replied_post"] = pl.coalesce(columns["replied_post"], in_id)
        text: pl.Expr = pl.when(~cell("text").is_in(STAND_INS)).then(cell("text"))
        if self._escaped:
            text = text.str.replace_all(r"\n", "\n", literal=True)
        if "title" in self._roles:
            text = pl.concat_str(cell("title"), text, separator="\n", ignore_nulls=True)
        zone = cell("zone").str.extract(r"([+-]\d\d:?\d\d)$") if "clock" in self._roles else _NONE
        date = cell("time").str.strip_suffix(MIDNIGHT) if "clock" in self._roles else cell("time")
        day = pl.concat_str(date, cell("clock"), zone, separator=" ", ignore_nulls=True)
        kind = cell("kind").str.to_lowercase().str.replace_all(r"[\W_]", "")
        posts = frame.select(
            line=LINE,
            error=ERROR,
            # A spreadsheet rounds the id in its own cell, but not the one in the post's address.
            id=pl.coalesce(
                cells.post_id(id_("id")), cell("permalink").str.extract(cells.TWEET_LINK, 2)
            ),
            text=text,
            time=pl.when(cell("time").is_not_null()).then(day),
            network=pl.coalesce(cell("network"), pl.lit(self.network, pl.String)),
            kind=kind.replace_strict(TYPE_WORDS, default=None, return_dtype=pl.String),
            flagged=bare_id(cell("is_retweet")).str.contains(_TRUE),
            thread=id_("thread"),
            urls=cell("urls"),
            mentioned=cell("mentioned"),
            mentioned_id=cell("mentioned_id"),
            quoted_link=cell("quoted_post"),
            stand_in=account_problem(pl.coalesce(cell("author"), cell("author_id")), "the author"),
            **columns,
        ).with_row_index("row")
        for party in ("author", *_LINKS):
            if cells.are_printed(posts[party]):
                posts = _with_printed_party(posts, party)
        if cells.are_printed(posts["urls"]):
            posts = posts.with_columns(urls=cells.printed_addresses(posts["urls"]))
        if self._owner:
            posts = posts.with_columns(author=cells.account(pl.lit(self._owner)))
        nobody = pl.coalesce("stand_in", pl.lit("a post with no author"))
        starts_thread = pl.col("thread").eq_missing(pl.col("id")) & pl.col("id").is_not_null()
        return posts.with_columns(
            pl.when(~starts_thread).then(pl.col("replied", "replied_id")),
            error=pl.coalesce("error", pl.when(~_names("author")).then(nobody)),
        )

    def _with_references(self, posts: pl.DataFrame) -> pl.DataFrame:
        """Gives each party what `references`, or `kind` and the `referenced` party, say of it."""
        listed = "references" in self._roles
        if listed:
            posts = posts.with_columns(references=cells.printed_references(posts["references"]))
        word = pl.element().struct["type"].str.replace("_", "").replace(TYPE_WORDS)
        filled_in = []
        for party, kind in _LINKS.items():
            reference = pl.col("references").list.filter(word == kind.word).list.first().struct
            for field, suffix in _REFERENCE_FIELDS.items():
                given = pl.when(_is(kind)).then(f"referenced{suffix}")
                filled_in.append(
                    pl.coalesce(party + suffix, given, reference[field] if listed else _NONE)
                )
        return posts.with_columns(filled_in)

    def _with_retweets(self, posts: pl.DataFrame) -> pl.DataFrame:
        """`shared` marks retweets: by the columns for that, or else by `RT @name`."""
        text = pl.col("text")
        prefix = pl.coalesce(
            text.str.extract(r"^RT @([\w.@+/=-]+):"), text.str.extract(f"^RT @({self._handle})")
        )
        marked = (pl.col("flagged") | _has("retweeted") | _is(Kind.RETWEET)).fill_null(False)
        # Some tools give a retweet the text of its original, which may itself start with `RT @`.
        prefixed = prefix.filter(marked).is_not_null().mean() >= _MOSTLY_PREFIXED
        named = pl.when(pl.col("retweeted_id").is_null() | prefixed).then(prefix)
        return posts.with_columns(
            shared=marked | (~_marks_all() & prefix.is_not_null()),
            retweeted=pl.coalesce("retweeted", named),
            guess=text.str.extract(f"^@({self._handle})"),
            text=pl.coalesce(pl.when(marked).then("retweeted_text"), text),
        )

    def _with_addresses(self, posts: pl.DataFrame) -> pl.DataFrame:
        """`urls` from their column and the text. A quoted tweet's gives its author instead."""
        written = cells.addresses(pl.col("text").fill_null(""))
        if posts["urls"].count():  # which says where the shortened ones lead
            written = written.list.filter(~pl.element().str.contains("://t.co/", literal=True))
        listed = pl.concat_list(cells.addresses(pl.col("urls").fill_null("")), written)
        url, id_ = pl.col("url"), pl.col("id")
        to_itself = (url + "/").str.contains("/" + id_ + "/", literal=True)
        links = (
            posts.select("row", "id", "quoted_post", "shared", url=listed)
            .explode("url")
            .filter(~url.str.contains(_MEDIA), ~(to_itself & _is_long(id_)).fill_null(False))
        )
        tweet = url.str.extract(cells.TWEET_LINK, 2)
        quoted = pl.col("quoted_post")
        if not (self.network or posts.select(_has("quoted").any()).item()):
            quoted = pl.when(~pl.col("shared")).then(tweet.drop_nulls().last().over("row"))
        quotes = pl.col("quotes")
        found = (
            links.with_columns(quotes=(tweet == quoted).fill_null(False))
            .group_by("row")
            .agg(
                urls=url.filter(~quotes).unique(maintain_order=True).str.join("\n"),
                quote=url.filter(quotes).last(),
            )
        )
        quote = pl.coalesce("quote", "quoted_link").str.extract_groups(cells.TWEET_LINK).struct
        # `i` stands where an address hides the author.
        author = pl.when(quote["1"] != "i", pl.col("quoted_id").is_null()).then(quote["1"])
        posts = posts.drop("urls").join(found, "row", "left", maintain_order="left")
        return posts.with_columns(
            in_address=author, quoted_post=pl.coalesce("quoted_post", quote["2"])
        )

    def _mentions(self, posts: pl.DataFrame) -> pl.DataFrame:
        """A row for each mention, from their own columns if there are any, else from the text."""
        ours = pl.element()
        if cells.are_printed(posts["mentioned"]):
            users = pl.lit(cells.printed_accounts(posts["mentioned"]))
            ids, handles = (users.list.eval(ours.struct[key]) for key in ("id", "handle"))
        elif posts["mentioned"].count() or posts["mentioned_id"].count():
            ids, handles = (
                cells.items(pl.col(r).fill_null("")) for r in ("mentioned_id", "mentioned")
            )
        else:
            prose = pl.col("text").fill_null("").str.replace_all(r"https?://\S+", "")
            written = prose.str.extract_all(f"(?:^|[^A-Za-z0-9_@/]){self._mention}")
            whole = ours.filter(~ours.str.ends_with("…"))
            handles = written.list.eval(whole.str.replace(r"(?s)^.??(?:@|/?u/)", ""))
            ids = handles.list.head(0)
        posts = posts.with_columns(target_id=ids, target=handles)
        # Ids and handles go in pairs only if there are as many of each.
        count, other = pl.col("target").list.len(), pl.col("target_id").list.len()
        paired = (count == other) | (other == 0)
        posts = posts.select(
            *_COMMON,
            "author",
            "author_id",
            "shared",
            target_id=pl.when(other > 0).then("target_id").otherwise(_NONE.repeat_by(count)),
            target=pl.when(paired).then("target").otherwise(_NONE.repeat_by(other)),
        ).explode("target_id", "target")
        mentions = posts.with_columns(
            target_id=cells.account(cells.plain_ids(posts["target_id"])),
            target=cells.account(pl.col("target")),
        )
        return mentions.filter(_names("target"))


def _is(kind: Kind) -> pl.Expr:
    return pl.col("kind").eq_missing(kind.word)


def _marks_all() -> pl.Expr:
    """Whether the columns mark every retweet. An original's id alone is often only partly there."""
    return (pl.col("flagged") | _names("retweeted")).any()


def _is_long(id_: pl.Expr) -> pl.Expr:
    """Whether an id is longer than a year, and so unlikely to be in an address by chance."""
    return id_.str.len_bytes() > len("2000")


def _names(party: str) -> pl.Expr:
    return pl.coalesce(party, f"{party}_id").is_not_null()


def _has(party: str) -> pl.Expr:
    return _names(party) | pl.col(f"{party}_post").is_not_null()


def _with_printed_party(posts: pl.DataFrame, party: str) -> pl.DataFrame:
    """Of several accounts in a cell, the first that is not the author."""
    users = pl.lit(cells.printed_accounts(posts[party])).list
    first, second = users.first(), users.get(1, null_on_oob=True)
    is_author = first.struct["handle"].str.to_lowercase() == pl.col("author").str.to_lowercase()
    user = pl.when(is_author & (users.len() > 1)).then(second).otherwise(first).struct
    return posts.with_columns(
        user["handle"].alias(party), pl.coalesce(user["id"], f"{party}_id").alias(f"{party}_id")
    )


def _events(posts: pl.DataFrame, kind: Kind, *columns: str | pl.Expr) -> pl.DataFrame:
    return posts.select(
        *_COMMON, *columns, type=pl.lit(kind.word), source_id="author_id", source="author"
    )


def _links(posts: pl.DataFrame, party: str, *columns: str) -> pl.DataFrame:
    renamed = {"target": party, "target_id": f"{party}_id", "ref": f"{party}_post"}
    ends = (pl.col(theirs).alias(ours) for ours, theirs in renamed.items())
    return _events(posts, _LINKS[party], *columns, *ends)


def _profiles(posts: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """One for each author, and for each other account whose id and handle are both given."""

    def seen(rows: pl.DataFrame, party: str, *more: str) -> pl.DataFrame:
        return rows.select("row", "line", "network", *more, source_id=f"{party}_id", source=party)

    authors = seen(posts, "author", *_DESCRIPTION)
    others = pl.concat([*(seen(posts, p) for p in (*_LINKS, "reposter")), seen(mentions, "target")])
    fields = ["source", *_DESCRIPTION]
    accounts = (
        pl.concat([authors, others.drop_nulls(["source_id", "source"])], how="diagonal")
        .filter(pl.coalesce(fields).is_not_null())
        .unique(["network", "source_id", *fields], keep="first", maintain_order=True)
    )
    texts = [
        Profile(handle=handle, name=name, location=location, bio=bio).as_text()
        for handle, name, location, bio in accounts.select(fields).iter_rows()
    ]
    return accounts.drop(_DESCRIPTION).with_columns(
        type=pl.lit(Kind.PROFILE.word),
        text=pl.Series(texts, dtype=pl.String),
        id=pl.Series(map(incidental_id, texts), dtype=pl.String),
    )
