"""Text is read as it was written, or the reader says that it may not be."""

import pytest

from flockwatch.core.errors import InputError

NAMES = ["Иван", "José 👨‍💻", "上"] * 40


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_a_block_may_end_inside_a_character_or_a_line_end(read, encoding):
    text = "\ufeffsource,target\r\n" + "".join(f"a,{name}\r\n" for name in NAMES)
    assert read(text.encode(encoding)).rows("line", "target") == list(enumerate(NAMES, 2))


@pytest.mark.parametrize("shift", range(4))
def test_the_sample_does_not_end_inside_a_character(read, monkeypatch, shift):
    monkeypatch.setattr("flockwatch.readers.text._SAMPLE_BYTES", 64)
    reading = read("source,target\n" + "a" * (1 + shift) + ",Иван\n" + "Иван,Иван\n" * 9)
    assert reading.column("target") == ["Иван"] * 10


def test_windows_text_is_read_with_a_note(read):
    reading = read("from,to\n„Fuß“,Jörg\n".encode("cp1252"))
    assert reading.rows("source", "target") == [("„Fuß“", "Jörg")]
    assert "read as cp1252" in reading.notes


@pytest.mark.parametrize("damaged", [b"Jos\xe9,b\n", b"\x81,b\n"])
def test_damaged_utf8_is_not_taken_for_windows_text(read, damaged):
    with pytest.raises(InputError, match="line 2 is not text in utf_8"):
        read("Jörg,b\n".encode() + damaged)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize(
    ("row", "encoding", "bad"),
    [
        ("a,b\n", "utf-8", b"Jos\xe9,b\n"),
        ("a,b\n", "utf-8", b"a,\xd0"),
        ("0 4 {'weight': 2}\n", "utf-8", b"\xff 4 {}\n"),
        ("Jörg,b\n", "cp1252", b"\x81,b\n"),
        ("上,b\n", "utf-16", b"\x00\xd8,\x00b\x00"),
    ],
)
def test_a_bad_byte_far_down_is_refused_with_its_line(read, row, encoding, bad):
    with pytest.raises(InputError, match="line 101 is not text"):
        read((row * 100).encode(encoding) + bad)
