import pytest

from flockwatch.readers import ReadOptions, read_file
from tests.readers.reading import Reading


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads some content from a file whose name says nothing."""
    path = tmp_path_factory.mktemp("readers") / "input"

    def read_content(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Reading(read_file(path, ReadOptions(**options)))

    return read_content


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a small file span many blocks."""
    monkeypatch.setattr("flockwatch.readers.stream.BLOCK_BYTES", 256)
