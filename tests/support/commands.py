"""flockwatch's commands inside the test's process."""

import asyncio

from click.testing import CliRunner

from flockwatch_services.cli import main


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


async def command(*arguments, status=0):
    """`run` in a thread, so that an embedded instance in this process can answer it."""
    return await asyncio.to_thread(run, *arguments, status=status)
