"""The Python side of the lit configuration."""
