"""The version numbers that peers and saved games are compared by."""

RELEASE = "0.1.0"

PROTOCOL_VERSION = 1
"""Goes up when messages change so that an older peer could not follow them."""

LOG_FORMAT = 1
"""Goes up when entries are signed, chained or folded differently."""
