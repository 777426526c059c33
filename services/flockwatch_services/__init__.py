"""The processes that run the library: gateway, dedup, matrix, recluster, api and the CLI."""
