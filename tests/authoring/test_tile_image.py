import pytest
from PIL import Image

from blockgame.authoring.tile_image import read_tile


@pytest.mark.parametrize(("level", "grey"), [(0, 0), (0x8000, 128), (0xFFFF, 255)])
def test_sixteen_bit_grey_keeps_its_shade(level, grey):
    Image.new("I;16", (4, 4), level).save("tile.png")
    assert read_tile("tile.png").getpixel((1, 1)) == (grey, grey, grey, 255)


def test_sixteen_bit_grey_keeps_its_transparent_shade():
    Image.new("I;16", (4, 4), 0x1234).save("tile.png", transparency=0x1234)
    assert read_tile("tile.png").getchannel("A").getextrema() == (0, 0)
