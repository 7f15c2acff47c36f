"""How large a picture may be. A front end needs these before it has Pillow."""

from tilewright.files import MEGABYTE

MAX_BYTES = 25 * MEGABYTE
MAX_PIXELS = 50_000_000
