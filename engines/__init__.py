"""Games and the AI that plays them. Nothing here draws or prints."""

__version__ = "0.1.0"
