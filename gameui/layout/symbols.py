"""The shapes that textbooks give to nodes, for the window and for paper alike."""

# Corners within a square from -1 to 1, with y downwards. A chance node is the circle in that square.
TRIANGLES = {
    "MAX": ((0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)),
    "MIN": ((0.0, 1.0), (-1.0, -0.8), (1.0, -0.8)),
}
