from itertools import product

import pytest

from handrail.http.colours import contrast, palette


def test_contrast_agrees_with_published_ratios():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#FFFFFF") == pytest.approx(4.54, abs=0.01)


def test_any_accent_gives_readable_text():
    for channels in product((0, 64, 119, 192, 255), repeat=3):
        colours = palette("#" + bytes(channels).hex())
        assert contrast(colours.on_accent, colours.accent) >= 4.5
        assert contrast(colours.text_in_light, "#ffffff") >= 4.5
        assert contrast(colours.text_in_dark, "#191c20") >= 4.5
