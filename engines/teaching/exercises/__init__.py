"""Generated exercises on textbook trees, and their checker."""
