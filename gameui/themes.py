"""The themes' names, for the command line and the settings. Their colours are in render/colours.py."""

from argparse import ArgumentParser

THEMES = ("dark", "light")


def add_theme(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--theme", type=lambda text: text.strip().lower(), choices=THEMES, help=purpose)
