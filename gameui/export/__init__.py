"""Trees as files: pictures, a folding page, and data. Only `miniatures` and `png` need pygame."""
