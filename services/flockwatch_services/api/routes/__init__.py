"""One module for each group of routes under /v1; each defines `router`."""
