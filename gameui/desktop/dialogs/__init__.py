"""The dialogs for help, settings, players and export."""
