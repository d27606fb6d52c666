"""The menu's entries for files, and their dialogs."""
