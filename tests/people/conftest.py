import pytest

from tests.support.events import event

_SUBJECTS = {
    "python": "python django flask numpy pandas",
    "baking": "baking bread sourdough pastry oven",
    "cycling": "cycling bikes gravel peloton wheels",
}


@pytest.fixture
def town():
    """Ada on three networks, and 36 others in three subjects and two cities."""
    events = [
        event(
            "profile", "ada_lovelace", network="twitter", name="Ada Lovelace", location="Londres"
        ),
        event("profile", "adalovelace", network="github", name="Ada L.", bio="python c++ node.js"),
        event("profile", "lovelace", network="mastodon", name="Ada Lovelace", interests="numpy"),
    ]
    for number in range(36):
        subject, words = list(_SUBJECTS.items())[number % 3]
        others = [word for at, word in enumerate(words.split()) if at != number % 5]
        place = "London, UK" if number < 12 else "NYC"
        events.append(event("profile", f"{number}", network="twitter", location=place))
        text = f"#{subject} {' '.join(others)} https://t.co/x"
        events.append(event("post", f"{number}", network="twitter", text=text, id=f"{number}"))
    return events
