"""Measures of a picture that hold in any engine, with any renderer."""

import numpy as np


def colored_share(picture):
    """Return the share of pixels that are not gray. Text, axes and paper are gray."""
    pixels = np.asarray(picture.convert("RGB"), dtype=int)
    return np.mean(np.ptp(pixels, axis=2) > 25)


def changed_share(before, after):
    """Return the share of pixels that differ plainly, where the two pictures overlap."""
    area = (0, 0, min(before.width, after.width), min(before.height, after.height))
    first, second = (np.asarray(picture.crop(area), dtype=int) for picture in (before, after))
    return np.mean(np.abs(first - second).max(axis=2) > 25)
