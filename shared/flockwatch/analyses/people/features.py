"""The features of each profile, in the form in which pairs are compared."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from flockwatch.analyses.people.names import fragments, ideographs, spellings
from flockwatch.analyses.people.rarity import rarity
from flockwatch.analyses.people.tables import LEVELS
from flockwatch.core.arrays import Int64s
from flockwatch.core.text.terms import LINK, folded, terms

# Rough limits on the work for one profile: the characters of its bio, and its addresses.
_MAX_BIO_LENGTH = 1000
_MAX_LINKS = 20
# A fragment this rare, in nats (one profile in 400), costs the full penalty when the other lacks
# it.
_FULL_PENALTY_RARITY = 6.0
# A fragment with fewer letters would too often be found inside another by chance.
_MIN_INSIDE_LENGTH = 4
_NETWORK_OF_SITE = {"x": "twitter", "bsky": "bluesky", "fb": "facebook", "youtu": "youtube"}


@dataclass(frozen=True)
class ProfileFeatures:
    """`profile` is a line of `profiles`; `weight` is a rarity in nats."""

    # network (a number), handle and name (letters and digits only), text, the name's ideographs,
    # and for each of LEVELS a key and `<level>_weight`
    profiles: pl.DataFrame
    fragments: pl.DataFrame  # profile, fragment, name, weight, pattern, penalty
    fragment_starts: Int64s  # where each profile's fragments begin
    words: pl.DataFrame  # profile, word, weight: of the bio and interests
    links: pl.DataFrame  # profile, link, weight
    pointers: pl.DataFrame  # profile, target, rivals: `profile` gives the address of `target`


def extract_features(profiles: pl.DataFrame) -> ProfileFeatures:
    """From network, handle, name, location, bio, interests, links and each of LEVELS."""
    networks = profiles["network"].rank("dense") - 1
    spelt = spellings(profiles)
    found = fragments(spelt)
    squashed = spelt.select(pl.all().str.replace_all(" ", "", literal=True), network=networks)
    written = profiles.select(ideographs=ideographs(pl.col("name")))
    addresses = _addresses(profiles)
    links = addresses.select("profile", "link")
    return ProfileFeatures(
        _with_text(squashed, found).hstack(written).hstack(_places(profiles)),
        found.with_columns(pattern=_pattern(), penalty=_penalty()),
        np.searchsorted(found["profile"].to_numpy(), np.arange(profiles.height + 1)),
        _words(profiles, found),
        links.with_columns(rarity("link", profiles.height)),
        _pointers(profiles, addresses),
    )


def _with_text(squashed: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """Adds the `text` in which another profile's fragments are sought."""
    spaced = found.group_by("profile").agg(pl.col("fragment").str.join(" "))
    joined = squashed.with_row_index("profile").join(
        spaced, "profile", "left", maintain_order="left"
    )
    text = pl.format(" {} |{}|{}", pl.col("fragment").fill_null(""), "handle", "name")
    return joined.select("network", "handle", "name", text=text)


def _pattern() -> pl.Expr:
    """An initial must start a fragment, a short fragment must be one, a long one is anywhere."""
    fragment = pl.col("fragment")
    length = fragment.str.len_bytes()
    initial = pl.when(length == 1).then(" " + fragment)
    return initial.when(length < _MIN_INSIDE_LENGTH).then(" " + fragment + " ").otherwise(fragment)


def _penalty() -> pl.Expr:
    """How much it says, from 0 to 1, that another profile lacks a fragment. Numbers say nothing."""
    return (pl.col("weight") / _FULL_PENALTY_RARITY).clip(0, 1) * pl.col("fragment").str.contains(
        "^[a-z]"
    )


def _places(profiles: pl.DataFrame) -> pl.DataFrame:
    """A place that the gazetteer lacks counts as a city, to be compared by its spelling."""
    typed = folded(pl.col("location")).str.replace_all(r"\W+", "").replace("", None)
    unknown = pl.when(pl.col("country").is_null()).then(typed)
    keys = profiles.select(
        city=pl.coalesce(pl.concat_str("city", pl.col("region").fill_null(""), "country"), unknown),
        region=pl.concat_str("region", "country"),
        country="country",
    ).select(pl.all().rank("dense"))
    weights = [rarity(level, keys.height).alias(f"{level}_weight") for level in LEVELS]
    return keys.with_columns(weights)


def _words(profiles: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """A profile's own name is left out: namesakes would share it twice."""
    text = pl.concat_str("bio", "interests", separator=" ", ignore_nulls=True)
    lists = (
        profiles.lazy()
        .with_row_index("profile")
        .select("profile", word=terms(text.str.head(_MAX_BIO_LENGTH)))
    )
    words = lists.explode("word").drop_nulls().with_columns(pl.col("word").str.strip_prefix("#"))
    own = names.lazy().select("profile", word="fragment")
    kept = words.unique().join(own, on=["profile", "word"], how="anti").collect()
    weighed = kept.with_columns(rarity("word", profiles.height), pl.col("word").rank("dense"))
    return weighed.sort("profile", "word")


def _addresses(profiles: pl.DataFrame) -> pl.DataFrame:
    """profile and link, without scheme or query, and the site and handle that it may name."""
    listed = folded(pl.col("links")).str.extract_all(r"""[^\s,;|"'\[\]]+\.[^\s,;|"'\[\]]+""")
    in_bio = folded(pl.col("bio").str.head(_MAX_BIO_LENGTH)).str.extract_all(LINK)
    both = pl.concat_list(listed.fill_null([]), in_bio.fill_null([])).list.head(_MAX_LINKS)
    link = pl.col("link")
    bare = link.str.replace(r"^(?:https?://)?(?:(?:www|m|mobile)\.)?", "")
    bare = bare.str.replace(r"[?&](?:utm_|ref|lang|hl=|s=|igsh|si=).*|#.*", "")
    found = profiles.select(link=both).with_row_index("profile").explode("link").drop_nulls()
    return (
        found.with_columns(bare.str.strip_chars_end("/.,;:!)"))
        .unique()
        .with_columns(
            site=link.str.extract(r"^(?:[a-z]{2}\.)?([^./]+)\.").replace(_NETWORK_OF_SITE),
            handle=link.str.extract(r"^[^/]+/(?:(?:in|u|c|users?|profile|channel)/)?@?([^/]+)$"),
        )
    )


def _pointers(profiles: pl.DataFrame, addresses: pl.DataFrame) -> pl.DataFrame:
    """`rivals` counts the others on the same network that give the address, as fans do."""
    site = folded(pl.col("network")).str.replace(r"\..*", "").replace(_NETWORK_OF_SITE)
    handle = folded(pl.col("handle")).str.strip_chars_start("@")
    homes = profiles.select(site=site, handle=handle).with_row_index("target")
    host = pl.col("link").str.extract("^([^/]+)")
    on_server = addresses.select("profile", handle=pl.col("handle") + "@" + host)
    found = pl.concat(
        [
            addresses.join(homes, on=["site", "handle"]).select("profile", "target"),
            on_server.join(homes, on="handle").select("profile", "target"),
        ]
    ).unique()
    networks = profiles["network"]
    pointers = found.with_columns(
        network=networks.gather(found["profile"]), other=networks.gather(found["target"])
    ).filter(pl.col("network") != pl.col("other"))
    rivals = pl.len().over("target", "network") + pl.len().over("profile", "other") - 2
    return pointers.select("profile", "target", rivals=rivals)
