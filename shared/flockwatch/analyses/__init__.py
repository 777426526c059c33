"""The methods. Each takes arrays or tables and returns them, and none imports another."""
