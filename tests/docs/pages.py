"""Finds the examples on a page of the manual, and runs them as a reader would."""

import ast
import asyncio
import os
import re
import shlex
import subprocess
from collections import deque
from contextlib import asynccontextmanager
from pathlib import Path

from click.testing import CliRunner

from flockwatch_services.cli import main
from tests.support.processes import FLOCKWATCH, Process, environment
from tests.support.servers import ROOT

PAGES = {
    path.stem: path
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
}
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(r".*<<'(\w+)'\n(?s:.*?)\n\1|.+")  # a here-document, or a line
_OURS = re.compile(r"^ *((?:flockwatch|curl) .*)", re.MULTILINE)
# These would spend most of their time importing, so they run in the test's process.
_WITHOUT_A_SHELL = re.compile(r"flockwatch (?!send|audience)[^|<>&;$*]*")
_API_ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):8000")


def examples(text):
    """Each shell command and each Python block. Another fence does not hide a command of ours."""
    found = []
    for language, block in _BLOCK.findall(text):
        if language in ("python", "py"):
            found.append(block)
        elif language in ("sh", "bash", "shell", "console"):
            found += [command[0] for command in _COMMAND.finditer(block)]
        else:
            found += _OURS.findall(block)
    return found


class Reader:
    """Takes a page's examples in order. Each method checks that the next one holds its `hint`.

    Only addresses are changed: those of the API and Kafka become the test's own.
    """

    def __init__(self, page, variables):
        self.left = deque(examples(page.read_text()))
        self.api = self.kafka = None
        self.names = {}  # that the page's Python has defined
        self._variables = variables

    async def run(self, hint):
        """Run a command to its end; returns what it printed."""
        command = self._next(hint)
        in_process = _WITHOUT_A_SHELL.fullmatch(command.partition(" #")[0])
        return await asyncio.to_thread(self._invoke if in_process else self._shell, command)

    @asynccontextmanager
    async def start(self, hint):
        """Keep a command running, and then stop it as a user would."""
        arguments = _arguments(self._next(hint))
        with Process(f"{len(self.left)}.log", *arguments, **self._variables) as process:
            yield process
            assert await asyncio.to_thread(process.stop) == 0

    def python(self, hint):
        """Run a block; returns the value of each line that is only an expression."""
        values = []
        for statement in ast.parse(self._next(hint)).body:
            if isinstance(statement, ast.Expr):
                values.append(eval(ast.unparse(statement), self.names))
            else:
                exec(ast.unparse(statement), self.names)
        return values

    def _next(self, hint):
        example = self.left.popleft()
        assert hint in example, "the page has an example that its test does not expect"
        if _API_ADDRESS.search(example):
            example = _API_ADDRESS.sub(self.api.url.removeprefix("http://"), example)
        if "127.0.0.1:9092" in example:
            example = example.replace("127.0.0.1:9092", self.kafka.address)
        return example

    def _invoke(self, command):
        variables = {name: str(value) for name, value in self._variables.items()}
        done = CliRunner().invoke(main, _arguments(command), env=variables, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    def _shell(self, command):
        path = f"{Path(FLOCKWATCH).parent}{os.pathsep}{os.environ['PATH']}"
        variables = environment(self._variables | {"PATH": path})
        bash = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(bash, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout


def _arguments(command):
    return shlex.split(command, comments=True)[1:]
