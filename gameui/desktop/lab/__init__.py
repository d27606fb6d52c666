"""The match lab: many games between computer players."""
