"""Installs conda-forge packages into a folder, on a machine that has no conda."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, *packages: str) -> None:
    """Make `folder` hold these packages and what they need."""
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
