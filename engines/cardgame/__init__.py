"""What the card games share: moves, positions, and the parts that each game is composed of."""
