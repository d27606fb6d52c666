"""The lesson bar."""
