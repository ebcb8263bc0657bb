"""Prints the flat-lay's stylesheet."""

import sys

from styling.flatlay.stylesheet import write_stylesheet

sys.stdout.write(write_stylesheet())
