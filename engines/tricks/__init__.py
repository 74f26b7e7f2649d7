"""What trick-taking games share. A game extends `rules.Tricks`, and `game.py` makes the rest."""
