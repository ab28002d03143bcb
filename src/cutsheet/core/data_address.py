"""Pictures that stand inside an SVG or HTML file."""

import base64


def data_address(image: bytes, kind: str = "png") -> str:
    """An image file as a data: address."""
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
