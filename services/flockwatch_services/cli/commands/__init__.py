"""One module for each command. Heavy imports stay inside it, so that `--help` is quick."""
