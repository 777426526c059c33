"""What is published, and how things are looked up in it."""
