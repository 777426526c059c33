"""Where each account stands on the map, and the colour of each community."""
