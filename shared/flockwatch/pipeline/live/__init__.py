"""State that follows every batch: the ledger of events and what the API sees of it."""
