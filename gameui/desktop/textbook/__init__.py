"""The editor of textbook trees."""
