"""Drawing that the window and exported pictures share."""

import os

# pygame reads these when it is imported or started.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches the window, and blurs it
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Plyscope")
