"""A person's program in a room, as a state machine, and all that it says to the others."""
