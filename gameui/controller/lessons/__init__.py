"""Short lessons that ask before they show: their questions, and how far a student has come."""
