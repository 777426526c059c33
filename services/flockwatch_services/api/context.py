"""What the routes read: the latest snapshot and dedup's state, kept current in memory."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from flockwatch.analyses.communities.names import given_names
from flockwatch.core.capacity import NoRoomError, check_room
from flockwatch.core.errors import NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.model.events.times import NO_TIME
from flockwatch.model.events.window import Window
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import build_indexes, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import analysis_bytes, build_snapshot
from flockwatch.pipeline.live.update import LIST, Update
from flockwatch.pipeline.live.view import LiveView
from flockwatch.pipeline.published import load_snapshot, without_accounts
from flockwatch.store.erased import ErasedSet, Withheld
from flockwatch.store.matrix import reaches
from flockwatch.store.notes import read_notes, write_note
from flockwatch.store.rejections import RejectionLog
from flockwatch.store.snapshots import Catalogue, Entry, SnapshotStore
from flockwatch.store.store import Cursor, Store
from flockwatch.store.window import StoredWindow
from flockwatch_services.api.heavy_work import HeavyWork
from flockwatch_services.api.work import Jobs, StoreReads, Work
from flockwatch_services.runtime.lifecycle import retrying_in_thread, together
from flockwatch_services.runtime.transport.transport import Transport

_LIVE_SECONDS = 0.05  # between two looks at the store: too short for a user to notice
_SNAPSHOT_SECONDS = 0.2  # snapshots are seconds apart, so this adds little to their age
_LOADING_COPIES = 1.2  # times its stored bytes that loading takes in memory; a rough figure
_MAX_ADMITTING = 8  # requests that are unpacked and stored at one time: a rough limit on memory


class Context:
    """`live` changes only between awaits, so read it in `async def` routes."""

    def __init__(self, store: Store, transport: Transport, settings: Settings) -> None:
        self.store = store
        self.transport = transport
        self.settings = settings
        # Each has its own threads, so that a slow analysis or export holds up no list or map.
        self.work = Work()
        self.analyses, self.exports = (HeavyWork(self._analysis_bytes) for _ in range(2))
        self.jobs = Jobs()
        self.store_reads = StoreReads()
        self.rejections = RejectionLog(store)
        self.admitting = asyncio.Semaphore(_MAX_ADMITTING)
        self.previewing = asyncio.Lock()  # each preview holds a file on the disk
        self.withheld = Withheld()
        self.stored_window, self.window = StoredWindow(store), Window()
        self.live = LiveView()
        self.catalogue = Catalogue()
        self.notes: Notes = {}
        self.outgrown: dict[str, str] = {}  # why this worker could not load something, by name
        self.latest: Snapshot  # until there is one, an empty snapshot with id 0
        self._snapshots = SnapshotStore(store)
        self._erased_set = ErasedSet(store)
        self._loaded_without = self.withheld
        self._live_is_safe = False
        self._earlier = Work(workers=1, kept=2)
        self._live_cursor: Cursor | None = None
        self._noting = asyncio.Lock()

    @property
    def has_live_influence(self) -> bool:
        """Dedup keeps clusters current under the rule `nearest` alone."""
        return self.settings.rule == "nearest"

    @property
    def servable_live(self) -> LiveView | None:
        """Dedup's state, unless there is none, or it is behind and shows a withheld account."""
        return self.live if self._live_is_safe else None

    async def refresh(self) -> None:
        """Catch up with the store once."""
        await self._refresh_live()
        await self._refresh_snapshot()

    async def follow(self) -> None:
        """Keep up with the store until cancelled."""

        async def follow_live() -> NoReturn:
            while True:
                await asyncio.sleep(_LIVE_SECONDS)
                await self._refresh_live()

        async def follow_snapshots() -> NoReturn:
            while True:
                await asyncio.sleep(_SNAPSHOT_SECONDS)
                await self._refresh_snapshot()

        await together(follow_live(), follow_snapshots())

    async def snapshot(self, snapshot_id: int | None) -> Snapshot:
        """A retained snapshot, or the latest."""
        if snapshot_id is None or snapshot_id == self.latest.info.id:
            return self.latest
        entry = self.catalogue.entry(snapshot_id)
        version = *entry.lists.values(), self.withheld.cursor
        return await self._earlier.result(version, lambda: self._load(entry))

    async def with_names[Result](
        self, snapshot: Snapshot, key: Hashable, compute: Callable[[Notes], Result]
    ) -> Result:
        """`compute(notes)`, remembered until a user renames a community."""
        notes = self.notes
        names = tuple(given_names(notes).items())
        return await self.work.on(snapshot, (key, names), lambda: compute(notes))

    async def set_note(self, subject: str, field: str, text: str | None) -> None:
        """Store what a user has set. It shows in `notes` at once, and reaches the next snapshot."""
        async with self._noting:
            await asyncio.to_thread(write_note, self.store, subject, field, text)
            self.notes = await asyncio.to_thread(read_notes, self.store)

    async def _refresh_live(self) -> None:
        tail = await retrying_in_thread(lambda: self.store.read(LIST, self._live_cursor))
        if tail.whole:
            self.live = await asyncio.to_thread(self._view_of, tail.blocks)
        elif tail.blocks and "live" not in self.outgrown:
            for update in await asyncio.to_thread(list, map(Update.decode, tail.blocks)):
                self.live.apply(update)
        self._live_cursor = tail.cursor
        if tail.whole or (tail.blocks and not self._live_is_safe):
            self._check_live()

    async def _refresh_snapshot(self) -> None:
        async with self._noting:
            self.notes = await retrying_in_thread(lambda: read_notes(self.store))
        self.window = await retrying_in_thread(self.stored_window.current)
        catalogue = await retrying_in_thread(self._snapshots.catalogue)
        # After the catalogue, so that it covers all that the latest snapshot does.
        if (withheld := await retrying_in_thread(self._erased_set.current)) is not self.withheld:
            self.withheld = withheld
            self._check_live()
        with suppress(NotFoundError):  # it was replaced while it loaded; the next round has it
            if not hasattr(self, "latest") or not self._is_loaded(catalogue):
                catalogue = await retrying_in_thread(lambda: self._follow(catalogue))
            self.catalogue, self._loaded_without = catalogue, withheld

    def _check_live(self) -> None:
        is_behind = not reaches(self.live.status.position, self.withheld.position)
        shown = is_behind and (self.live.numbers(self.withheld.hidden.keys) >= 0).any()
        self._live_is_safe = not (shown or self.live.is_blank)

    def _is_loaded(self, catalogue: Catalogue) -> bool:
        """Whether `latest` is the catalogue's, less exactly the accounts that are withheld."""
        if _lists(catalogue) != _lists(self.catalogue):
            return False
        old, new = self._loaded_without.hidden, self.withheld.hidden
        return old is new or not (
            (new.find(old.keys) < 0).any() or (row_index(self.latest).find(new.keys) >= 0).any()
        )

    def _load(self, entry: Entry | None) -> Snapshot:
        if entry is None:
            return build_snapshot(build_graph(state_of([], NO_TIME)), self.settings, number=0)
        check_room(_LOADING_COPIES * entry.bytes, f"loading snapshot {entry.info.id}")
        return _indexed(load_snapshot(self._snapshots, entry, self.withheld.hidden))

    def _follow(self, catalogue: Catalogue) -> Catalogue:
        """Serve the catalogue's latest snapshot if it fits. Returns the catalogue in use."""
        is_first, hidden = not hasattr(self, "latest"), self.withheld.hidden
        has_returned = (hidden.find(self._loaded_without.hidden.keys) < 0).any()
        if is_first or has_returned or _lists(catalogue) != _lists(self.catalogue):
            with self._unless_outgrown("snapshot"):
                self.latest = self._load(catalogue.latest)
                return catalogue
            catalogue = self.catalogue
        served = self._load(None) if is_first else self.latest
        self.latest = _indexed(without_accounts(served, hidden))
        return catalogue

    def _view_of(self, blocks: list[bytes]) -> LiveView:
        view = LiveView()
        with self._unless_outgrown("live"):
            check_room(_LOADING_COPIES * sum(map(len, blocks)), "loading the live results")
            while blocks:
                view.apply(Update.decode(blocks.pop(0)))
        return view

    @contextmanager
    def _unless_outgrown(self, name: str) -> Iterator[None]:
        try:
            yield
            self.outgrown.pop(name, None)
        except NoRoomError as error:
            self.outgrown[name] = str(error)

    def _analysis_bytes(self) -> int:
        return analysis_bytes(self.latest.info.accounts, self.latest.info.links)


def _indexed(snapshot: Snapshot) -> Snapshot:
    build_indexes(snapshot)
    return snapshot


def _lists(catalogue: Catalogue) -> dict[str, str]:
    return catalogue.latest.lists if catalogue.latest else {}
