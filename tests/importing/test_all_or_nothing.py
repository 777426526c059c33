"""A file goes in whole or not at all, and a cut while it is being stored is told."""

import asyncio
import gzip
import os
from contextlib import closing

import pytest

import flockwatch
from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.readers import stream
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.cli.commands import send
from flockwatch_services.runtime.transport.cluster import INPUT_TOPICS, Cluster
from flockwatch_services.runtime.transport.kafka import open_kafka
from flockwatch_services.runtime.transport.queue import QueueTransport
from tests.support.api import embedded, eventually
from tests.support.commands import command, run
from tests.support.events import event, json_lines

ROWS = 3000
EDGES = json_lines(event("retweet", f"fan{n}", f"star{n % 7}") for n in range(ROWS))


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_BYTES", 40_000)


@pytest.fixture(autouse=True)
def send_in_a_thread(monkeypatch):
    monkeypatch.setattr(send, "run_until_stopped", asyncio.run)
    monkeypatch.setattr(send, "start_logging", lambda *_: None)


@pytest.fixture
def good(tmp_path):
    (path := tmp_path / "good.jsonl").write_bytes(EDGES)
    return path


@pytest.fixture
def cut(tmp_path):
    """A file whose fault shows only after most of its events have been read."""
    (path := tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(EDGES)[:-9])
    read = []
    with pytest.raises(flockwatch.InputError):
        read.extend(Inputs(path).batches())
    assert sum(batch.events.height for batch in read) > ROWS / 3
    return path


def stored(data):
    with closing(SqliteStore(data)) as store:
        return MatrixStore(store).read().state().accepted


def test_analyze_stores_none_of_its_files_if_one_fails(good, cut, tmp_path):
    data = tmp_path / "data"
    refused = run("analyze", good, cut, "--data", data, "--out", tmp_path / "out", status=1)
    assert "cut short" in refused.output
    assert "Nothing was stored" in refused.output
    assert not data.exists()

    flockwatch.analyze([("a", "b")], data=data)
    with pytest.raises(flockwatch.InputError, match="Nothing was stored"):
        flockwatch.analyze(cut, data=data)
    assert stored(data) == 1


async def test_run_stores_nothing_of_a_file_that_fails(cut, tmp_path):
    with pytest.raises(flockwatch.InputError, match="Nothing was stored"):
        async with embedded(tmp_path / "data", [cut]) as api:
            await api.caught_up()
    assert stored(tmp_path / "data") == 0


async def test_an_upload_or_send_stores_nothing_of_a_file_that_fails(api, good, cut):
    answer = await api.client.post("/v1/files?name=cut", content=cut.read_bytes())
    assert (answer.status_code, answer.json()["detail"][:5]) == (422, "cut: ")
    await command("send", good, cut, "--url", api.url, status=1)
    assert (await api.caught_up())["events"]["accepted"] == 0


async def test_a_pipe_is_streamed_while_it_is_still_open(api, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    sending = asyncio.create_task(command("send", "--stream", pipe, "--url", api.url))

    async def some_arrived():
        return (await api.get("/v1/status"))["events"]["accepted"] > 0

    with await asyncio.to_thread(pipe.open, "wb") as writer:
        await asyncio.to_thread(writer.write, b"\n".join([EDGES] * 3))
        await eventually(some_arrived)
    await sending
    assert (await api.caught_up())["events"]["accepted"] == 3 * ROWS


@pytest.mark.servers
async def test_send_gives_kafka_nothing_of_a_file_that_fails(kafka, prefix, good, cut, monkeypatch):
    monkeypatch.setenv("FLOCKWATCH_PREFIX", prefix)
    cluster = Cluster(Settings(kafka=kafka.address, prefix=prefix))
    await cluster.create_topics(INPUT_TOPICS)
    async with open_kafka(cluster) as transport:
        await command("send", cut, "--kafka", kafka.address, status=1)
        assert (await transport.backlog()).messages == 0
        await command("send", good, "--kafka", kafka.address)
        assert (await transport.backlog()).messages > 0


async def test_an_upload_that_is_cut_short_says_so_until_it_is_repeated(api, monkeypatch):
    publish, published = QueueTransport.publish, []

    async def one_then_full(transport, batch):
        if published:
            raise UnavailableError("the memory is full")
        published.append(batch.events.height)
        return await publish(transport, batch)

    with monkeypatch.context() as patch:
        patch.setattr(QueueTransport, "publish", one_then_full)
        answer = await api.client.post("/v1/files?name=a.jsonl", content=EDGES)
    assert answer.status_code == 503
    assert f"a.jsonl stopped after {published[0]:,} of 3,000 events" in answer.json()["detail"]
    assert "import it again" in (await api.get("/v1/status"))["problems"]["import of a.jsonl"]

    await api.client.post("/v1/files?name=a.jsonl", content=EDGES)
    status = await api.caught_up("events")
    assert (status["events"]["accepted"], status["problems"]) == (ROWS, {})


def test_a_folder_tells_of_an_interrupted_import(good, tmp_path, monkeypatch, caplog):
    write, data = MatrixStore.write, tmp_path / "data"

    def interrupted(matrix, batch, reached):
        write(matrix, batch, reached)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(MatrixStore, "write", interrupted)
        with pytest.raises(KeyboardInterrupt):
            flockwatch.analyze(good, data=data)
    assert "import of good.jsonl stopped" in caplog.text

    caplog.clear()
    assert 0 < flockwatch.analyze(data=data).info.events.accepted < ROWS
    assert "import of good.jsonl: it has not ended" in caplog.text

    caplog.clear()
    assert flockwatch.analyze(good, data=data).info.events.accepted == ROWS
    assert "good.jsonl" not in caplog.text
