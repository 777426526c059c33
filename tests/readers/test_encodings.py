"""Text is read as it was written, or the reader says that it may not be."""

import pytest

from flockwatch.readers.text import as_utf8

NAMES = ["Иван", "José 👨‍💻", "上"] * 40


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_a_block_may_end_inside_a_character_or_a_line_end(read, encoding):
    text = "\ufeffsource,target\r\n" + "".join(f"a,{name}\r\n" for name in NAMES)
    assert read(text.encode(encoding)).rows("line", "target") == list(enumerate(NAMES, 2))


def test_windows_text_is_read_with_a_note(read):
    reading = read("from,to\n„Fuß“,Jörg\n".encode("cp1252"))
    assert reading.rows("source", "target") == [("„Fuß“", "Jörg")]
    assert "read as cp1252" in reading.notes


def test_utf16_needs_no_mark(read):
    assert read("Jörg,上\n".encode("utf-16-le")).rows("source", "target") == [("Jörg", "上")]


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("above", [0, 100])
def test_a_bad_byte_changes_no_other_row(read, above):
    good = "ann,café @bob ☀\n".encode()
    reading = read(b"username,text\n" + good * above + b"cy,cut \xe2\x98 off\n" + good * 3)
    texts = [text for type_, text in reading.rows("type", "text") if type_ == "post"]
    assert texts.pop(above).startswith("cut")
    assert texts == ["café @bob ☀"] * (above + 3)
    assert "not all UTF-8" in reading.notes


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize(
    ("row", "encoding", "bad"),
    [
        ("Jörg,b\n", "utf-8", b"\x81,b\n"),
        ("0 4 {'weight': 2}\n", "utf-8", b"\x9d 4 {}\n"),
        ("Jörg,b\n", "cp1252", b"\x81,b\n"),
        ("上,b\n", "utf-16", b"\x00\xd8,\x00b\x00"),
    ],
)
def test_an_account_that_is_no_text_costs_its_row(read, row, encoding, bad):
    reading = read((row * 100).encode(encoding) + bad)
    assert reading.column("source") == [row[:4].split()[0].split(",")[0]] * 100
    assert list(reading.rejected) == [101]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [([b"a\r", b"\nb\n"], "a\nb\n"), ([b"a\r", b"b\n"], "a\nb\n"), ([b"a\xe9", b"b\n"], "aéb\n")],
)
def test_a_plain_block_finishes_what_the_one_before_began(blocks, expected):
    assert b"".join(as_utf8(blocks[0], blocks, [])).decode() == expected
