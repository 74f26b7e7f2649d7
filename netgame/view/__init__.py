"""What any screen shows and allows, with no drawing."""
