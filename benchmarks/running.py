"""The part of `interfaces` that needs a running instance: routes, commands and Kafka's topics."""

import asyncio
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
import psutil

from benchmarks.costs import SIZES, Cost, edge_list, measured, print_row, profile_table
from tests.support.api import Api, eventually
from tests.support.processes import FLOCKWATCH, Deployment, Process
from tests.support.servers import Kafka, Redis, tool

# What stands for each parameter that a route needs.
_EXAMPLES = {
    "account": "u1",
    "q": "u12",
    "format": "csv",
    "table": "people",
    "community": 0,
    "segment": 0,
    "topic": 0,
}
_EVENTS_A_REQUEST = 250_000
_LABELS = 10_000  # about as many as a request holds

_Costs = dict[str, Cost]


async def _timed(work: Awaitable[object], processes: Iterable[Process]) -> Cost:
    """Memory is what the processes hold afterwards."""
    started = time.perf_counter()
    await work
    seconds = time.perf_counter() - started
    return Cost(
        seconds, sum(psutil.Process(p.popen.pid).memory_info().rss for p in processes) / 1e6
    )


def _events(size: int, type: str) -> pl.DataFrame:
    """Streamed events, without times; a table of profiles has a tenth as many."""
    file = profile_table(size) if type == "profile" else edge_list(size)
    table = pl.read_csv(file, infer_schema=False).with_columns(type=pl.lit(type))
    return table.with_columns(source="handle") if type == "profile" else table


def _bodies(size: int) -> dict[str, list[dict[str, Any]]]:
    """The requests that each route with a body gets."""
    people = _events(size, "profile").select("network", account="handle", label="network")
    labels = [{"json": {"labels": people.head(min(size // 100, _LABELS)).to_dicts()}}]
    ruling = {"accounts": people.drop("label").head(2).to_dicts(), "decision": "forbid"}
    events = _events(size, "reply").iter_slices(_EVENTS_A_REQUEST)
    return {
        "/v1/people/scores": labels,
        "/v1/topics/scores": labels,
        "/v1/communities/{community}": [{"json": {"name": "Renamed"}}],
        "/v1/people/decisions": [{"json": ruling}],
        "/v1/events": [{"content": part.write_ndjson()} for part in events],
        "/v1/files": [{"content": edge_list(size, "even degrees").read_bytes()}],
        "/v1/files/preview": [{"content": edge_list(size, "even degrees").read_bytes()}],
        "/v1/backup": [{"content": Path("backup").read_bytes()}],
    }


async def _ask(api: Api, method: str, path: str, requests: list[dict[str, Any]]) -> None:
    for request in requests:
        (await api.client.request(method, path, **request)).raise_for_status()


async def _routes(run: Process, size: int) -> _Costs:
    """The first request of each route, which is the one that computes, on a quiet instance."""
    api, costs, bodies = run.api(), {}, _bodies(size)
    root = (await api.get("/v1/influence"))["items"][0]["account"]
    person = (await api.get("/v1/people"))["items"][0]["person"]
    examples = _EXAMPLES | {"root": root, "person": person}
    paths = (await api.get("/openapi.json"))["paths"]
    routes = [
        (method.upper(), path, paths[path][method]) for path in paths for method in paths[path]
    ]
    for method, path, route in sorted(routes, key=lambda route: route[0] != "GET"):
        asked = {p["name"] for p in route.get("parameters", []) if p["in"] == "query"}
        query = {name: examples[name] for name in asked & {"account", "q"}}
        requests = [{"params": query}] if method == "GET" else bodies[path]
        work = _ask(api, method, path.format(**examples), requests)
        costs[f"{method} {path}"] = await _timed(work, [run])
        await api.caught_up(pause=0.2)
    return costs


async def _embedded(size: int) -> _Costs:
    data = Path(f"data-{size}")
    arguments = "run", edge_list(size), profile_table(size), "--data", data, "--port", 0
    with Process("run.log", *arguments) as run:

        async def caught_up() -> None:
            await run.api().caught_up(pause=0.2)

        def command(*arguments: object) -> _Costs:
            cost = measured(FLOCKWATCH, *arguments, "--data", data)
            return {f"flockwatch {arguments[0]}, on it": cost}

        costs = {"flockwatch run, until a snapshot": await _timed(caught_up(), [run])}
        costs |= command("backup", "backup")
        costs |= await _routes(run, size)
        for arguments in ("export", "--out", "out.parquet"), ("rejected",), ("restore", "backup"):
            costs |= command(*arguments)
        await caught_up()
        return costs | command("send", edge_list(size, "dense groups"))


async def _demo() -> Cost:
    with Process("demo.log", "demo", "--port", 0) as demo:

        async def has_communities() -> bool:
            answer = await demo.api().client.get("/v1/communities")
            return answer.is_success and answer.json()["total"] > 0

        return await _timed(eventually(has_communities, pause=0.2), [demo])


def embedded() -> None:
    """One `flockwatch run` for each size: every route, and the commands that talk to it."""
    print("flockwatch demo, until it shows communities:", asyncio.run(_demo()))
    by_size = [asyncio.run(_embedded(size)) for size in SIZES]
    for name in by_size[0]:
        print_row(name, [costs[name] for costs in by_size])


def _send(services: Deployment, size: int) -> Callable[[], object]:
    return partial(services.send, edge_list(size))


def _produce(topic: str, type: str, services: Deployment, size: int) -> Callable[[], object]:
    _events(size, type).write_ndjson("events.jsonl")
    broker, name = services.variables["FLOCKWATCH_KAFKA"], services.prefix + topic
    command = [tool("kcat"), "-b", broker, "-P", "-t", name, "-l", "events.jsonl"]
    return partial(subprocess.run, command, check=True)


# Each prepares its input, and gives the call that sends it.
_KAFKA_PATHS = {
    "flockwatch send, a file": _send,
    "topic retweets, one event a message": partial(_produce, "retweets", "retweet"),
    "topic follows": partial(_produce, "follows", "follow"),
    "topic profiles": partial(_produce, "profiles", "profile"),
    "messages that are all rejected": partial(_produce, "retweets", "like"),
}


async def _through_kafka(services: Deployment, send: Callable[[], object]) -> Cost:
    api = services.api()

    async def sent(send: Callable[[], object]) -> None:
        send()
        await api.caught_up(pause=0.2)

    await api.caught_up()
    await sent(partial(services.send, edge_list(SIZES[0], "even degrees")))  # loads the kernels
    await asyncio.sleep(3)  # the least time between two snapshots
    return await _timed(sent(send), services.running.values())


def kafka() -> None:
    """Each way in, until the snapshot shows it. Memory is the sum of the five services'."""
    with Kafka("kafka") as broker, Redis(Path("redis").resolve()) as redis:
        for name, prepare in _KAFKA_PATHS.items():
            runs = []
            for size in SIZES:
                with Deployment(".", broker, redis).start() as services:
                    runs.append(asyncio.run(_through_kafka(services, prepare(services, size))))
            print_row(name, runs)
