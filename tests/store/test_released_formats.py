"""What a release stored opens, whole, in this one. Never write these files anew."""

import gzip
from pathlib import Path

import pytest

from flockwatch.store.sqlite import FILE_NAME
from tests.support.api import embedded
from tests.support.events import event

FOLDERS = sorted(Path(__file__).with_name("formats").glob("*.sqlite.gz"))


@pytest.mark.parametrize("file", FOLDERS, ids=lambda file: file.name)
async def test_a_data_folder_of_each_format_opens(tmp_path, file):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(file.read_bytes()))
    async with embedded(tmp_path) as api:
        assert (await api.get("/v1/rankings", snapshot=1))["total"] == 12
        before = await api.caught_up()
        assert (before["events"], before["accounts"]) == (
            {"accepted": 64, "rejected": 1, "late": 0},
            12,
        )
        assert (await api.get("/v1/communities/0"))["name"] == "Reds"
        assert (await api.get("/v1/accounts/ruby"))["account"] == "red0"
        again = [event("retweet", "red1", "red0", id=0), event("follow", "gone", "red0")]
        assert (await api.load(again))["events"]["accepted"] == 64
        assert (await api.load([event("follow", "new", "red0")]))["snapshot"]["accounts"] == 13
        assert (await api.get("/v1/communities/0"))["name"] == "Reds"
