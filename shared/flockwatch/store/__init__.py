"""Where state is kept: one narrow interface, on SQLite or Redis, and what is built on it."""
