"""Short guided lessons: what they say, what they ask for, and how far a student has come."""
