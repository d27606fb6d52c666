"""Walking through a game's variations, and editing them with their comments and marks."""
