"""Trees as files: pictures, a folding page, and data. Only `pictures` needs pygame."""
