"""Formats that are not read. Most would otherwise pass for an edge list of nonsense."""

import re

from flockwatch.core.errors import InputError

_CONVERT = "save the graph as GraphML, GEXF or an edge list"
_COMMENTS = rb"(?i)(?:\s|(?:[#%]|//|creator |version ).*\n)*+"
_PAIR = rb"""[(\[]\s*(?:\d+|'.*?'|".*?")\s*,[^()\[\]\n]*[)\]],?\s*"""
# PNG, JPEG, GIF, TIFF, WebP, HEIC, AVIF, BMP and SVG.
_PICTURE = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif|avif)"
    rb"|BM....\0\0\0\0|\s*(?:<[?!][^>]*>\s*)*+<svg\b"
)
_REFUSALS = {
    b"\xd0\xcf\x11\xe0": "it is an old or encrypted Excel workbook; save it as xlsx or CSV",
    b"%PDF-": "it is a PDF document, not data",
    _PICTURE: "it is a picture, not data",
    rb"\{\\rtf": "it is a document in RTF, not data",
    b"SQLite format 3\0": "it is an SQLite database; export a table of it as CSV",
    b"%%MatrixMarket": "it is a Matrix Market file; remove its header and the line of sizes, and "
    "if the header says symmetric, make `% sym` the first line",
    _COMMENTS + rb"graph\s*\[\s": f"it is a GML file; {_CONVERT}",
    _COMMENTS + rb"\*(?:vertices|network|arcs|edges)\s": f"it is a Pajek file; {_CONVERT}",
    _COMMENTS + rb"(?:strict )?(?:di)?graph(?: +(?:\w+|\".*\"))?\s*\{\s": f"it is DOT; {_CONVERT}",
    _COMMENTS + rb"dl[\s,]+n\s*=": f"it is a UCINET DL file; {_CONVERT}",
    _COMMENTS + rb"nodedef>": f"it is a GDF file; {_CONVERT}",
    rb"\s*(?:\[\s*%b|%b(?:\n|$))" % (_PAIR, _PAIR): f"it is a printed list of pairs; {_CONVERT}",
}
# The bytes in which a format's opening is looked for: a rough limit that leaves room for comments.
_BYTES_TRIED = 2**14
# A file is binary if over a twentieth of its first bytes are control codes. Text has a stray one.
_BYTES_COUNTED, _CONTROL_ONE_IN = 1000, 20


def refuse_other_formats(head: bytes) -> None:
    """Raise an error that names the format, if a file starts like one that is not read."""
    for start, refusal in _REFUSALS.items():
        if re.match(start, head[:_BYTES_TRIED]):
            raise InputError(refusal)


def refuse_binary(head: bytes) -> None:
    """Any bytes can be read as some text, but a file full of control codes is none."""
    start = head[:_BYTES_COUNTED]
    if _CONTROL_ONE_IN * len(re.findall(rb"[\0-\x08\x0e-\x1a]", start)) > len(start):
        raise InputError("it is neither a known format nor text; save a table as UTF-8")
