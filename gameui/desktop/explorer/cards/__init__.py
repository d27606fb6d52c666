"""The tree as cards: one `TreePresentation`."""
