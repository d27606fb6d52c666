"""A student's work on exercises."""
