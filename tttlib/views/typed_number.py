"""Numbers as learners type them."""

import re
from fractions import Fraction

LONGEST = 40
THOUSANDS = r"[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?"
POINT_FOR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")  # as in many countries
NUMBER = r"[+-]?(\d+/0*[1-9]\d*|\d+\.?|\d*[.,]\d+)"


def read_number(typed: str) -> float | None:
    """Reads -7, 1,000, 0,5, 7/12 and 58%. None for what is not one number."""
    text = re.sub(r"[-\u2010-\u2015\u2212] *", "-", typed).strip()
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").strip()
    if re.fullmatch(THOUSANDS, text):
        text = re.sub("[, ]", "", text)
    if len(text) > LONGEST or not re.fullmatch(NUMBER, text):
        return None
    return float(Fraction(text.replace(",", ".")) / scale)
