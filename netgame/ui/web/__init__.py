"""The front end in a browser. The page in static/ draws what it is told, and holds no rules."""
