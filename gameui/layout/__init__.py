"""Where things go and what they say, for the window and for exports. No pygame."""
