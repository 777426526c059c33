"""Settings for where flockwatch runs and what it keeps."""

from dataclasses import dataclass
from typing import Literal

from flockwatch.core.settings.option import option, secret

API_PORT = 8000  # the usual one for uvicorn
DEFAULT_WINDOW_DAYS = 7.0  # a whole weekly cycle


@dataclass(frozen=True, kw_only=True)
class DeploymentSettings:
    """Part of `Settings`."""

    data: str = option("flockwatch-data", "The data folder, which holds embedded mode's state.")
    host: str = option("127.0.0.1", "Address that the API listens on.")
    port: int | None = option(
        None,
        f"Port to listen on. Unless given, {API_PORT} for the API and any free one for the others.",
        least=0,
        most=65535,
    )
    metrics_port: int | None = option(
        None, "A second port on which the API serves its metrics without a token.", least=1
    )
    kafka: str | None = option(
        None, "Kafka servers, separated by commas. `serve` assumes 127.0.0.1:9092."
    )
    url: str | None = option(None, "Address of a running instance, to ask it or to send to it.")
    redis: str | None = secret(None, "Redis URL. `serve` assumes redis://127.0.0.1:6379/0.")
    prefix: str = option("", "Prefix of topics, groups and keys, to share Kafka and Redis.")
    partitions: int = option(4, "Partitions of each topic that flockwatch creates.", least=1)
    window: float | None = option(
        None,
        "Days for which streamed interactions and posts last. The data keeps it until you give "
        f"another; at first it is {DEFAULT_WINDOW_DAYS:g}.",
        least=0,
    )
    interval: float = option(30.0, "Seconds between snapshots while events arrive.", least=0)
    keep_snapshots: int = option(20, "Snapshots that are retained.", least=2)
    lease: float = option(10.0, "Seconds until a standby replaces a silent leader.", least=1)
    memory: float | None = option(
        None, "Gigabytes that each process may hold; by default, all of the memory.", least=0
    )
    log_format: Literal["text", "json"] = option("text", "How logs are written.")
