"""Schemathesis: no 5xx, and no answer outside the schema."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from flockwatch.model.events.jsonlines import encode_lines
from flockwatch.model.events.times import now
from flockwatch.model.events.validate import validate
from flockwatch.readers.demo import Demo
from tests.support.processes import Process

CHECKS = "not_a_server_error," + ",".join(
    f"{part}_conformance" for part in ("status_code", "content_type", "response_schema")
)


def test_every_answer_is_within_the_schema(tmp_path):
    first_day = validate(next(Demo(now()).story())).events
    few = first_day.filter(first_day["source"].str.contains(r"_\d\d?$"))
    (tmp_path / "demo.jsonl").write_text("\n".join(encode_lines(few)))
    # Some requests name real things, so that they get past the look-up.
    (tmp_path / "schemathesis.toml").write_text(
        '[dictionaries.accounts]\nvalues = ["chess_0", "jazz_1"]\n'
        "[dictionaries.ids]\nvalues = [0, 1, 2]\n[parameters]\n"
        + "".join(
            f'"{name}" = {{ dictionary = "{words}", probability = 0.7 }}\n'
            for words, names in [
                ("accounts", "account root"),
                ("ids", "community segment topic person snapshot"),
            ]
            for name in names.split()
        )
    )
    with Process(
        tmp_path / "log", "run", tmp_path / "demo.jsonl", "--data", tmp_path, "--port", 0
    ) as run:
        asyncio.run(run.api().caught_up())
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{run.url}/openapi.json"]
        command += [
            "--checks",
            CHECKS,
            "--phases",
            os.environ.get("PHASES", "fuzzing"),
            "--seed",
            "1",
        ]
        command += [
            "--max-examples",
            os.environ.get("EXAMPLES", "10"),
            "--suppress-health-check=all",
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        print(done.stdout, done.stderr, run.log.read_text())
        assert done.returncode == 0
        assert "Traceback" not in run.log.read_text()
