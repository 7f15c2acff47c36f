"""A player's trends as one page of HTML, with no script and no other file."""

import math
from collections.abc import Mapping

import jinja2

from tilewright.files import printable


def to_html(trends: Mapping[str, object], **wording: object) -> str:
    """`trends` is `Trends.as_dict()`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tilewright.study"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(printable=printable, ceil=math.ceil)
    return environment.get_template("trends.html").render(trends, **wording)
