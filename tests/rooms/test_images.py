import struct
import zlib

import bpy
import numpy as np
import pytest

from roomwright.addon.blender.images import read_picture, write_picture
from roomwright.addon.core.errors import RoomwrightError


def png(pixels, size=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, channels = pixels.shape
    header = struct.pack(">IIBB3x", *(size or (width, height)), 8 * pixels.itemsize, (0, 4, 2, 6)[channels - 1])
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def jpeg(path, orientation):
    """16 rows of 32, bright in the top left corner."""
    write_picture(path, np.pad(np.ones((8, 8)), ((0, 8), (0, 24))))
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
    path.write_bytes(b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + path.read_bytes()[2:])
    return path


@pytest.mark.parametrize(("kind", "scale"), [("u1", 1), (">u2", 257)])
@pytest.mark.parametrize("values", [(90,), (90, 255), (200, 90, 30), (200, 90, 30, 255)])
def test_any_png_reads_as_it_is_shown(tmp_path, kind, scale, values):
    (tmp_path / "a.png").write_bytes(png((np.tile(values, (2, 3, 1)) * scale).astype(kind)))
    images = len(bpy.data.images)
    assert (read_picture(tmp_path / "a.png") == (values[:3] if len(values) > 2 else values[0])).all()
    assert len(bpy.data.images) == images


@pytest.mark.parametrize(("kind", "scale"), [("u1", 1), (">u2", 257)])
def test_a_transparent_layer_lies_over_the_view(tmp_path, kind, scale):
    (tmp_path / "a.png").write_bytes(
        png((np.array([[(200, 0, 0, 255), (200, 0, 0, 51), (200, 0, 0, 0)]]) * scale).astype(kind))
    )
    under = np.full((5, 5, 3), 100, np.uint8)
    assert read_picture(tmp_path / "a.png", under).tolist() == [[[200, 0, 0], [120, 80, 80], [100, 100, 100]]]


@pytest.mark.parametrize(("orientation", "corner"), list(enumerate([(0, 0), (0, -1), (-1, -1), (-1, 0)] * 2, 1)))
def test_exif_turns_are_applied(tmp_path, orientation, corner):
    picture = read_picture(jpeg(tmp_path / "a.jpg", orientation))
    assert picture.shape[:2] == ((16, 32) if orientation < 5 else (32, 16))
    assert picture[corner].min() > 200


def test_bad_pictures_are_refused(tmp_path):
    small = np.zeros((4, 4, 3), np.uint8)
    files = {
        "cut off": png(small)[:-20], "damaged": jpeg(tmp_path / "a.jpg", 1).read_bytes()[:-10],
        "megapixels": png(small, (60000, 60000)), "not a picture": b"hello",
    }  # fmt: skip
    for message, data in files.items():
        (tmp_path / "bad.png").write_bytes(data)
        with pytest.raises(RoomwrightError, match=message):
            read_picture(tmp_path / "bad.png")
    with pytest.raises(RoomwrightError, match="Cannot read"):
        read_picture(tmp_path / "missing.png")
