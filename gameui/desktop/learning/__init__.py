"""The page on which a network is watched as it learns."""
