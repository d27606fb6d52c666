"""Trains a network by self-play. Start with loop.py."""
