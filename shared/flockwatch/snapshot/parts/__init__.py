"""One module for each analysis in a snapshot; `flockwatch.snapshot.part` has the contract."""
