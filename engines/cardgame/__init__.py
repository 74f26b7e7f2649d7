"""What the card games share: moves, their notation, hands, the stock and opened cards."""
