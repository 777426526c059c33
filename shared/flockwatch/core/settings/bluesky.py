"""Settings for following Bluesky."""

from dataclasses import dataclass

from flockwatch.core.settings.option import option

# A rough limit on the look-ups that Bluesky's public API is asked for.
MAX_NAMES = 100_000
# How far back Jetstream can replay.
REPLAY_HOURS = 36
_JETSTREAMS = (
    "wss://jetstream.us-east.bsky.network/xrpc/network.bsky.jetstream.subscribeEvents",
    "wss://jetstream.us-west.bsky.network/xrpc/network.bsky.jetstream.subscribeEvents",
    "wss://jetstream2.us-east.bsky.network/subscribe",
)


@dataclass(frozen=True, kw_only=True)
class BlueskySettings:
    """Part of `Settings`."""

    bluesky_languages: str = option("", "Keep only posts in these languages, such as en,pt-BR.")
    bluesky_keywords: str = option(
        "", "Keep only posts with one of these words, phrases or #hashtags, separated by commas."
    )
    bluesky_accounts: str = option(
        "", "Keep only what involves these handles or DIDs, separated by commas."
    )
    bluesky_accounts_file: str | None = option(None, "A file of more such accounts, one a line.")
    bluesky_replay: float = option(
        0.25, "Hours of the past with which the first run begins.", least=0, most=REPLAY_HOURS
    )
    bluesky_names: int = option(
        5000, "How many leading accounts have their names looked up.", least=0, most=MAX_NAMES
    )
    bluesky_names_for: str | None = option(
        None, "The API whose accounts `send` looks up, if it is not at --url or --port."
    )
    bluesky_api: str = option("https://public.api.bsky.app", "Address of Bluesky's public API.")
    bluesky_rate: float = option(5.0, "Most requests a second to Bluesky's API.", least=0.01)
    jetstream: str = option(
        ", ".join(_JETSTREAMS), "Jetstream addresses of either version, tried in turn."
    )
    jetstream_stall: float = option(
        30.0, "Seconds of silence after which Jetstream is connected again.", least=0.1
    )
