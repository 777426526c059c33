"""Matrix stores and compacts the batches. `stage` does the work, and `app` runs it on Faust."""
