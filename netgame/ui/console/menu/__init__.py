"""The screens around the games: logging in, the main menu, and setting a game up."""
