"""Looking at games from outside: replays, and bots against bots."""
