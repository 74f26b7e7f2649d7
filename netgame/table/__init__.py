"""One party's table: lines in, events out."""
