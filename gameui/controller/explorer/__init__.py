"""The search on show."""
