"""What the card games share: moves, their notation, hands, the stock, turns and the drawn table."""
