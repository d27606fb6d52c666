"""Text is drawn as it was typed, and in full."""

import pygame
import pytest

from gameui.render import fonts


@pytest.mark.parametrize("font", [fonts._regular, fonts._code])
@pytest.mark.parametrize("text", ["9x18", "a->b", "a<=b"])
def test_no_letter_is_replaced_because_of_its_neighbours(font, text):
    def ink(letters):
        picture = font(60).render(letters, True, "white")
        return sum(pygame.image.tobytes(picture, "RGBA")[3::4])

    fonts.start()
    assert ink(text) == pytest.approx(sum(map(ink, text)), rel=0.002)
