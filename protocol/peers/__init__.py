"""The host and the guest, as state machines, and all that they say to each other."""
