"""Prints what Synapse reads in each saved page of a list. It makes no request.

Usage: python synapse_cards.py LIST, where LIST is a JSON file of [{"url": …, "file": …}].
"""

import json
import sys
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin

from synapse.media.preview_html import decode_body, parse_html_to_open_graph

# Synapse's previewer leaves out a longer value, after this module has found it.
MAX_VALUE_CHARS = 1000


def text(value: str | None) -> str:
    return value if value and len(value) <= MAX_VALUE_CHARS else ""


def card(url: str, body: bytes) -> dict[str, str]:
    soup = decode_body(body, url)
    found = parse_html_to_open_graph(soup) if soup is not None else {}
    image = found.get("og:image")
    return {
        "title": text(found.get("og:title")),
        "description": text(found.get("og:description")),
        "image": urljoin(url, image) if image else "",
    }


def card_or_error(url: str, file: Path) -> dict[str, str]:
    try:
        return card(url, file.read_bytes())
    except ValueError as error:
        return {"error": str(error)}


def main() -> None:
    pages = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    cards = [card_or_error(page["url"], Path(page["file"])) for page in pages]
    json.dump({"version": version("matrix-synapse"), "cards": cards}, sys.stdout)


if __name__ == "__main__":
    main()
