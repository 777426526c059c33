"""The event model: what an event is, how it is checked, and which events count."""
