"""Front ends. Each shows a table and passes it lines; none holds a rule of any game."""
