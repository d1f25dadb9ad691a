"""Turns an upload into a JPEG that holds its pixels and nothing else."""

from dataclasses import dataclass
from io import BytesIO

from PIL import ExifTags, Image, UnidentifiedImageError

from handrail.desk.refusals import Refused

FORMATS = ("JPEG", "PNG", "WEBP")
PIXEL_LIMIT = 65_000_000
LONGEST_SIDE = 2048
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""What sets a photo upright, by its EXIF orientation."""
TOO_MANY_PIXELS = f"That photo is too large. The limit is {PIXEL_LIMIT // 10**6} megapixels."


@dataclass(frozen=True)
class Developed:
    jpeg: bytes
    width: int
    height: int


def develop(upload: bytes) -> Developed:
    """Slow, so not for the event loop. Raises `Refused`."""
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as original:
            if original.width * original.height > PIXEL_LIMIT:
                raise Refused(TOO_MANY_PIXELS)
            pixels = _upright_pixels(original)
    except UnidentifiedImageError:
        raise Refused("That is not a photo that can be sent. Use JPEG, PNG or WebP.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused("That photo is damaged, so it could not be read.") from None
    pixels.save(jpeg := BytesIO(), "JPEG", quality=85)
    return Developed(jpeg.getvalue(), *pixels.size)


def _upright_pixels(image: Image.Image) -> Image.Image:
    """Pasted on a new image, which has none of the old one's metadata."""
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    # Not `exif_transpose`, which writes the rest of the EXIF back, and fails if any is odd.
    turn = TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)  # Converting alone would clip it to white.
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper if turn is None else paper.transpose(turn)
