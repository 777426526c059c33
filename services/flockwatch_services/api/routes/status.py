"""How much has come in, and how far each stage is."""

from datetime import datetime

from pydantic import BaseModel, Field

from flockwatch.core.errors import UnavailableError
from flockwatch.model.events.window import ENDLESS_DAYS
from flockwatch.pipeline.build import shaping_notes
from flockwatch.pipeline.live.update import LiveStatus
from flockwatch.pipeline.registry import outdated_parts
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import digest
from flockwatch.store.problems import read_problems
from flockwatch_services.api.answers import as_datetime
from flockwatch_services.api.context import Context
from flockwatch_services.api.parameters import TheContext
from flockwatch_services.api.router import strict_router
from flockwatch_services.api.routes.snapshots import Events, SnapshotSummary, summarise
from flockwatch_services.runtime import health, metrics
from flockwatch_services.runtime.room import ROOM

router = strict_router()


class Lag(BaseModel):
    """What each stage has yet to handle: messages for the gateway, batches for the others."""

    gateway: int
    matrix: int
    dedup: int
    recluster: int


class CaughtUp(BaseModel):
    """Whether a result reflects every event that has entered."""

    events: bool = Field(description="They are stored and counted.")
    roots: bool = Field(description="The influence clusters and their roots.")
    snapshot: bool


class Status(BaseModel):
    """The state of a deployment."""

    events: Events
    accounts: int
    received: int = Field(description="Events since dedup last started, repeats included.")
    watermark: datetime | None = Field(description="The newest time of the stream, strays aside.")
    window: float | None = Field(description="In days; null while nothing expires.")
    lag: Lag | None = Field(description="Null while Kafka or the store cannot be reached.")
    caught_up: CaughtUp
    snapshot: SnapshotSummary | None
    problems: dict[str, str] = Field(description="What is going wrong, by stage.")


@router.get("/status")
async def status(context: TheContext) -> Status:
    """Counts, lag, and the current snapshot."""
    matrix = MatrixStore(context.store)
    backlog, unreachable = None, {}
    try:
        backlog = await context.transport.backlog()
    except UnavailableError as error:
        unreachable = {"transport": str(error)}
    try:
        stored, window, late, rejected, problems = await context.store_reads.result(
            lambda: (
                matrix.position(),
                context.stored_window.current(),
                matrix.late(),
                context.rejections.current().total,
                read_problems(context.store),
            )
        )
    except UnavailableError as error:
        counts = context.latest.info.events
        window, late, rejected = context.window, counts.late, counts.rejected
        backlog, problems = None, {"store": str(error)}
    if reason := health.waiting_for():
        problems["api is waiting"] = reason
    if reason := ROOM.problem:
        problems["memory"] = reason
    problems |= {f"api's {name}": reason for name, reason in context.outgrown.items()}
    live, catalogue = context.live.status, context.catalogue
    if context.live.is_blank:  # dedup has yet to start, or the events do not fit its memory
        info = context.latest.info
        live = LiveStatus(events=info.events.accepted, accounts=info.accounts)
    lag = backlog and Lag(
        gateway=backlog.messages,
        matrix=backlog.behind(stored),
        dedup=backlog.behind(live.position),
        recluster=backlog.behind(catalogue.position),
    )
    latest = catalogue.latest
    complete = latest is None or (
        catalogue.notes == digest(shaping_notes(context.notes))
        and not outdated_parts(latest.info)
        and catalogue.window in (None, window.days)
    )
    handled = lag is not None and not (lag.gateway or lag.matrix or lag.dedup or live.stale)
    handled &= live.window in (None, window.days)
    return Status(
        events=Events(accepted=live.events, rejected=rejected, late=late),
        accounts=live.accounts,
        received=live.received,
        watermark=as_datetime(window.watermark) if window.watermark else None,
        window=None if window.days >= ENDLESS_DAYS else window.days,
        lag=lag,
        caught_up=CaughtUp(
            events=handled,
            roots=handled and live.elected,
            snapshot=handled and lag is not None and not lag.recluster and complete,
        ),
        snapshot=summarise(latest.info) if latest else None,
        problems=problems | unreachable,
    )


async def set_gauges(context: Context) -> None:
    """Copy the status into the metrics."""
    now = await status(context)
    metrics.STORED.set(now.events.accepted)
    metrics.ACCOUNTS.set(now.accounts)
    for stage, behind in now.lag or ():
        metrics.LAG.labels(stage).set(behind)
    if now.snapshot:
        metrics.SNAPSHOT_TIME.set(now.snapshot.created.timestamp())
