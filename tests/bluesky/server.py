"""A local Bluesky: both versions of Jetstream and the public API, with faults on demand.

Its cursors and frames are those of Jetstream's own server, bluesky-social/jetstream at 9a30def.
"""

import asyncio
import json
import threading
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from flockwatch.model.events.times import SECOND, now
from tests.bluesky.records import PROFILE, did, frame, message

PATHS = {1: "/subscribe", 2: "/xrpc/network.bsky.jetstream.subscribeEvents"}
FIRST_TIME_CURSOR = 10**15


class LocalBluesky:
    """Runs in a thread of its own, so that commands can be tested against it too."""

    def __init__(self):
        self.log = []  # (microseconds, event); an event's seq is its place plus `first_seq`
        self.first_seq = 1000
        self.floor = 0  # events before this place can no longer be replayed
        self.sealed = 0  # events before this place are in finished files, with an index of times
        # One for each coming connection: (what happens, after how many frames).
        self.faults = []
        self.subscriptions = []
        self.names = {}  # of the accounts that the API knows
        self.views = {}  # what it says of an account, beyond what follows from the name
        self.follows = {}
        self.page_size = 100
        self.refusals = {}  # number of the request -> (status, headers)
        self.requests = []

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)])
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def address(self, version):
        return f"ws://127.0.0.1:{self.port}{PATHS[version]}"

    def settings(self, version=2):
        api = f"http://127.0.0.1:{self.port}"
        return {"jetstream": self.address(version), "bluesky_api": api, "bluesky_rate": 10_000}

    def add(self, *events, seconds_ago=0):
        start = now() - seconds_ago * SECOND
        self.log += [(start + place, event) for place, event in enumerate(events)]

    def know(self, *names):
        self.names |= {did(name): name for name in names}

    def make_private(self, name):
        """The API gives a self-label like any other, and still gives the name and bio."""
        uri = f"at://{did(name)}/{PROFILE}/self"
        label = {"src": did(name), "uri": uri, "val": "!no-unauthenticated"}
        self.views[did(name)] = {"labels": [label], "description": "A secret"}

    async def _serve(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        options = {"process_request": self._request, "close_timeout": 0.1}
        async with serve(self._stream, "127.0.0.1", 0, **options) as server:
            self.port = server.sockets[0].getsockname()[1]
            ready.set()
            await self._stop.wait()

    def _request(self, connection, request):
        address = urlsplit(request.path)
        query = parse_qs(address.query)
        if address.path in PATHS.values():
            refusal = self._subscribe(connection, 1 + (address.path == PATHS[2]), query)
        else:
            refusal = self._answer(address.path.rpartition(".")[2], query)
        if refusal is None:
            return None
        status, body, headers = refusal
        response = connection.respond(status, json.dumps(body))
        response.headers.update(headers)
        return response

    def _subscribe(self, connection, version, query):
        cursor = int(query["cursor"][0]) if "cursor" in query else None
        self.subscriptions.append((version, cursor))
        fault = self.faults.pop(0) if self.faults else (None, None)
        if fault[0] == "busy":
            return 503, {"error": "ServiceUnavailable"}, {}
        if version == 2 and "wantedCollections" in query:
            return 400, {"error": "InvalidRequest"}, {}
        notice = None
        if cursor is None or cursor > now():
            start = len(self.log)
        elif cursor >= FIRST_TIME_CURSOR:
            start = sum(micros < cursor for micros, _ in self.log)
            notice = "OutdatedCursor" if start < self.floor else None
            start = min(start, self.sealed)
        elif (start := cursor - self.first_seq) < self.floor:
            return 400, {"error": "CursorTooOld", "message": "below the floor"}, {}
        start = min(start, len(self.log))
        start = 0 if fault[0] == "replay" else max(start, self.floor)
        wanted = query.get("collections" if version == 2 else "wantedCollections")
        connection.plan = version, start, notice, wanted, fault
        return None

    async def _stream(self, connection):
        version, start, notice, wanted, (fault, after) = connection.plan
        place = start
        try:
            if notice and version == 2:
                await connection.send(message("info", name=notice))
            while connection.close_code is None:
                if place - start == after:
                    return await self._fail(connection, fault)
                if place >= len(self.log):
                    await asyncio.sleep(0.01)
                    continue
                micros, event = self.log[place]
                if isinstance(event, str):
                    await connection.send(event)
                elif _is_sent(event, version, wanted):
                    await connection.send(frame(event, version, place + self.first_seq, micros))
                place += 1
        except ConnectionClosed:
            return None

    async def _fail(self, connection, fault):
        if fault == "stall":
            await connection.wait_closed()
        elif fault == "slow":
            await connection.send(json.dumps({"$type": "error", "error": "ConsumerTooSlow"}))
        else:
            connection.transport.close()

    def _answer(self, method, query):
        self.requests.append((method, query))
        if refusal := self.refusals.get(len(self.requests)):
            return refusal[0], {"error": "Refused"}, refusal[1]
        if method == "getProfiles" and len(query["actors"]) <= 25:
            dids = [a if a.startswith("did:") else did(a.split(".")[0]) for a in query["actors"]]
            return 200, {"profiles": [self._view(d) for d in dids if d in self.names]}, {}
        (actor,) = query.get("actor", [None])
        if actor not in self.names or int(query["limit"][0]) > 100:
            return 400, {"error": "InvalidRequest", "message": f"Actor not found: {actor}"}, {}
        listed = self.follows.get(actor, [])
        if method == "getFollowers":
            listed = [source for source, targets in self.follows.items() if actor in targets]
        start = int(query.get("cursor", [0])[0])
        end = start + self.page_size
        page = {method[3:].lower(): [self._view(d) for d in listed[start:end]]}
        cursor = {"cursor": str(end)} if start < len(listed) else {}  # the last page is empty
        return 200, {"subject": self._view(actor), **page, **cursor}, {}

    def _view(self, account):
        name = account.rpartition(":")[2]
        view = {"did": account, "handle": f"{name}.test", "displayName": name.title(), "labels": []}
        return view | self.views.get(account, {})


def _is_sent(event, version, collections):
    wanted = "commit" not in event or event["commit"]["collection"] in collections
    return wanted and event.get("version", version) == version
