"""The window, its loop, and the screen that holds all the other parts."""
