"""Keys are named in the source as on a PC's keyboard. A Mac's has other names, and lacks some keys."""

import re
import sys

IS_MAC = sys.platform == "darwin"
MAC_NAMES = {
    r"Ctrl\+(?!M\b)": "Cmd+",  # Cmd+M minimises the window, and Ctrl works as well
    r"Alt\+": "Option+",
    r"PgUp": "Fn+↑",
    r"PgDn": "Fn+↓",
    r"(?<=[(+])Home\b|Home(?=, End)": "Fn+←",
    r"(?<=\()End(?=\))|(?<=\+)End\b|(?<=Fn\+←, )End": "Fn+→",
}


def for_this_keyboard(text: str) -> str:
    """A tip, a label or a sentence of Plyscope's own, with keys named as on this computer."""
    if IS_MAC:
        for pattern, name in MAC_NAMES.items():
            text = re.sub(pattern, name, text)
    return text
