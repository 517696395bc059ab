"""draw_icon.py SVG TARGET: draws the icon in the format that the target's suffix names."""

import sys

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

SIDE = 256  # The most that an .ico file holds.

if __name__ == "__main__":
    source, target = sys.argv[1:]
    reader = QImageReader(source)
    reader.setScaledSize(QSize(SIDE, SIDE))
    if not reader.read().save(target):
        sys.exit(f"Cannot draw {source} as {target}.")
