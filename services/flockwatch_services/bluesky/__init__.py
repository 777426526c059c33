"""Live Bluesky: the Jetstream client, its filters, and the public API."""
