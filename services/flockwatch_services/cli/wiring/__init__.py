"""The one place that connects stages to a store and a transport."""
