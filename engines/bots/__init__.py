"""Computer players. Each is given only what its own seat knows, even if one program holds all."""
