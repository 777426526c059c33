"""Communities: accounts that follow and interact with each other."""
