"""What is published: how a snapshot is built, kept and looked up."""
