"""`python -m flockwatch_services`, the same as `flockwatch`."""

from flockwatch_services.cli import main

main(prog_name="flockwatch")
