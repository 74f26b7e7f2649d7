"""What a process does from start to exit: the menu's logic, and sitting at tables."""
