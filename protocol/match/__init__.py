"""What a log adds up to, and the rules for adding to it."""
