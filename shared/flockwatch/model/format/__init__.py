"""The stored format, and the migrations from earlier ones."""
