"""The dialogs for help, settings, players, training, export, and running one's own search."""
