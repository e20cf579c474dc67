"""What a console would have made of a program's output, which went to a file instead."""

import codecs
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

_BEYOND_CHANCE = re.compile("[\u0800-\ufffc\U00010000-\U0010ffff]")  # three bytes or more
_SAMPLE = 1 << 22  # bytes
_UTF_8 = 65001


def as_at_a_console(environment: Mapping[str, str]) -> Mapping[str, str]:
    """Return an environment in which Python on Windows can print any character to a file."""
    if sys.platform == "win32":
        return {"PYTHONIOENCODING": "utf-8:surrogateescape", **environment}
    return environment


def code_page() -> str | None:
    """Return what Windows shows bytes in. Other systems' terminals are taken to be in UTF-8."""
    if sys.platform == "win32":
        from ctypes import windll

        for page in (windll.kernel32.GetConsoleOutputCP(), windll.kernel32.GetOEMCP()):
            with suppress(LookupError):
                if page not in (0, _UTF_8):
                    return codecs.lookup(f"cp{page}").name
    return None


def encoding_of_output(data: bytes) -> str:
    """Return UTF-8, or on Windows the console's code page if that suits the output better.

    A whole stream has one encoding, since `█░` in code page 437 is also a letter in UTF-8.
    """
    page = code_page()
    if page is None or b"\0" in data:
        return "utf-8"
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(data[:_SAMPLE])
    return page if text.count("\ufffd") > len(_BEYOND_CHANCE.findall(text)) else "utf-8"


def with_plain_ends(text: str) -> str:
    """Return the text with LF line ends. Writing CRLF in text mode on Windows doubles the CR."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n")
