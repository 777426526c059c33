"""What a `profile` event says about its account."""

import zlib

import msgspec


class Profile(msgspec.Struct, omit_defaults=True, kw_only=True):
    """Stored as JSON in the event's `text`.

    A field that is absent leaves the known value, and an empty one clears it.
    """

    handle: str | None = None
    name: str | None = None
    location: str | None = None
    bio: str | None = None
    interests: str | None = None
    links: str | None = None
    posts: str | None = None
    visibility: str | None = None

    def as_text(self) -> str:
        """The form that readers put in the `text` column."""
        return msgspec.json.encode(self).decode()


# A profile that holds only attributes annotates an account and makes none. It is stored with this
# weight, which no other event can have, so that dedup knows it without its text.
ANNOTATION_WEIGHT = -1.0
PROFILE_FIELDS = Profile.__struct_fields__
# With this `visibility`, an account's links and handle are shown, and nothing that it wrote.
PRIVATE = "private"
# In an event these may be lists, which are held one item a line.
LIST_FIELDS = ("interests", "links", "posts")


def incidental_id(text: str) -> str:
    """The id of a profile that came beside a post or a link: by its content, so it counts once."""
    return f"profile/{zlib.crc32(text.encode()):x}"
