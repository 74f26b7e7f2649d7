"""The menu, as forms that the console and the page both draw."""
