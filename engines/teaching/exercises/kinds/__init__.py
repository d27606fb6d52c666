"""A subclass of `Exercise` for each kind of question. `registry.py` lists them."""
