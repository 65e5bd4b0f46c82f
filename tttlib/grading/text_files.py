"""Bytes to text, for submissions and spreadsheets alike."""

import logging

from bs4.dammit import UnicodeDammit

# Tried in this order, after a byte-order mark. Latin-1 takes any bytes, so nothing is guessed.
ENCODINGS = ["utf-8", "cp1252", "latin-1"]
# It would warn of undecodable characters in an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decoded(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""
