"""Questions that exams ask about a textbook tree: "for which x?" and "which order prunes most?"."""
