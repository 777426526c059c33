"""Two communities of twelve accounts each."""

from tests.support.events import event

CAMPS = [
    event(type, f"{camp}{n}", f"{camp}{m}", id=f"{n}-{m}", text=f"all about {camp}")
    for camp in ("red", "blue")
    for n in range(12)
    for m in range(n)
    for type in ("retweet", "follow")
]
