"""States whose ids differ from those of a fresh analysis, each both stopped and running."""

import random
import shutil
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

import flockwatch
from tests.support.events import event, json_lines
from tests.support.processes import Process

SKILLS = "python rust compilers", "baking sourdough pastry", "violin opera choir", "chess go poker"
PLACES = "London", "Berlin", "Nairobi"
SETTINGS = {
    "default": {},
    "chosen": {"clusters": 3, "rule": "first", "level": 2, "relation": "retweets", "topics": 2},
}


@dataclass
class State:
    file: Path  # all of its events
    stopped: Path
    in_use: Path
    url: str
    client: httpx.Client

    def get(self, path, **params):
        given = {name: value for name, value in params.items() if value is not None}
        return self.client.get(path, params=given)


def team_events(rng, team, size):
    names = [f"t{team}_{n}" for n in range(size)]
    events = [
        event(rng.choice(["follow", "retweet", "reply"]), a, b, id=f"{a} {b}")
        for a in names
        for b in names
        if a != b and rng.random() < 0.5
    ]
    events += [event("follow", name, f"t0_{rng.randrange(8)}", id=name) for name in names[:2]]
    for name in names:
        profile = {"name": f"Name {name}", "bio": SKILLS[team], "location": rng.choice(PLACES)}
        events.append(event("profile", name, handle=f"h{name}", **profile))
    return [*events, event("profile", f"h{names[0]}", network="github", bio=SKILLS[team])]


@pytest.fixture(scope="module", params=SETTINGS)
def state(request, tmp_path_factory):
    """The smallest teams come first, so they hold the ids that a fresh run gives the largest."""
    folder, settings = tmp_path_factory.mktemp("state"), SETTINGS[request.param]
    rng = random.Random(request.param)
    teams = [team_events(rng, team, size) for team, size in enumerate([8, 11, 15, 20])]
    for events in teams[0] + teams[1], teams[2] + teams[3]:
        flockwatch.analyze(events, data=folder / "in-use", **settings)
    (file := folder / "events.jsonl").write_bytes(json_lines(e for team in teams for e in team))
    flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
    arguments = "run", "--data", folder / "in-use", "--port", 0, *flags
    with Process(folder / "first.log", *arguments) as first:
        largest = httpx.get(f"{first.url}/v1/communities", timeout=120).json()["items"][0]
        path = f"{first.url}/v1/communities/{largest['community']}"
        httpx.patch(path, json={"name": "Named by hand"}).raise_for_status()
        while not httpx.get(f"{first.url}/v1/status").json()["caught_up"]["snapshot"]:
            first.check_alive()
        first.stop()
    shutil.copytree(folder / "in-use", folder / "stopped")
    with (
        Process(folder / "second.log", *arguments) as running,
        httpx.Client(base_url=f"{running.url}/v1", timeout=120) as client,
    ):
        client.get("/status").raise_for_status()
        yield State(file, folder / "stopped", folder / "in-use", running.url, client)
