"""Digits as other keyboards type them."""

import re


def ascii_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)
