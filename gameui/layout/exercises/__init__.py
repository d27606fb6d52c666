"""Where the parts of an exercise go, for the window and for paper alike. Nothing here draws."""
