import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from handrail.desk.developing import develop
from handrail.desk.refusals import Refused
from support.widget import picture

PRIVATE = "42 Private Road"


def developed(upload):
    return Image.open(BytesIO(develop(upload).jpeg))


def png_claiming(width, height):
    png = picture(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_keeps_nothing_but_its_pixels(kind):
    sideways = Image.new("RGB", (80, 40), "blue")
    sideways.paste("red", (0, 0, 40, 40))
    exif, text = Image.Exif(), PngInfo()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = PRIVATE
    text.add_text("comment", PRIVATE)
    hidden = {"comment": PRIVATE, "xmp": PRIVATE.encode(), "icc_profile": PRIVATE.encode()}
    sideways.save(file := BytesIO(), kind, exif=exif, pnginfo=text, **hidden)
    assert PRIVATE.encode() in file.getvalue()

    made = develop(file.getvalue() + PRIVATE.encode())
    photo = Image.open(BytesIO(made.jpeg))
    assert PRIVATE.encode() not in made.jpeg
    assert [name for name, _ in photo.applist] == ["APP0"]
    assert photo.size == (made.width, made.height) == (40, 80)
    assert photo.getpixel((20, 10)) == pytest.approx((255, 0, 0), abs=12)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "expected"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "P", (0, 0, 255), (0, 0, 255)),
        ("PNG", "1", 0, (0, 0, 0)),
        ("PNG", "I;16", 32768, (128, 128, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("JPEG", "L", 90, (90, 90, 90)),
    ],
)
def test_colours_come_out_as_they_looked(kind, mode, colour, expected):
    photo = developed(picture(kind=kind, mode=mode, colour=colour))
    assert photo.getpixel((5, 5)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(("size", "expected"), [((3000, 30), (2048, 20)), ((1, 5000), (1, 2048))])
def test_a_large_photo_is_scaled_down(size, expected):
    assert developed(picture(size)).size == expected


@pytest.mark.parametrize(
    ("upload", "why"),
    [
        (b"", "Use JPEG, PNG or WebP"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Use JPEG, PNG or WebP"),
        (picture(kind="TIFF"), "Use JPEG, PNG or WebP"),
        (picture((400, 400))[:900], "damaged"),
        (png_claiming(8100, 8100), "65 megapixels"),
        (png_claiming(10_000, 10_000), "65 megapixels"),
        (png_claiming(60_000, 60_000), "65 megapixels"),
    ],
    ids=range(7),
)
def test_anything_else_is_refused_with_the_reason(upload, why):
    with pytest.raises(Refused, match=why):
        develop(upload)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")  # It warns of bad EXIF, and reads on.
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_file_with_any_byte_spoiled_is_developed_or_refused(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "A camera"
    whole, outcomes = picture((8, 8), kind, exif=exif), set()
    for at in range(min(len(whole), 150)):
        try:
            outcomes.add(develop(whole[:at] + bytes([whole[at] ^ 0x07]) + whole[at + 1 :]).jpeg[:2])
        except Refused:
            outcomes.add("refused")
    assert outcomes == {b"\xff\xd8", "refused"}
