"""Opens whatever a question is asked of: files, tables, a data folder or a running instance."""
