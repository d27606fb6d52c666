"""PGN and PDN, which share one layout."""
