"""The match lab and training."""
