"""Setting up and pasting positions."""
