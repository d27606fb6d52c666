"""The window."""

import gameui.render  # noqa: F401  # it sets what pygame reads on import
