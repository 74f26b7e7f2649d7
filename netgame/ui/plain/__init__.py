"""The front end for any terminal, pipe or screen reader: plain lines of text, in order."""
