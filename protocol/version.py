"""The version numbers that peers are compared by."""

RELEASE = "0.3.0"

PROTOCOL = 3
"""Live play needs the same one at both ends."""
