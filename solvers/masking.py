"""Finding secrets in text, and masking them.

A secret is a string that looks like a token, or the value of an environment variable or `.env`
setting with a name such as `API_KEY`. The `learn_*` functions remember such values, and strings
that are known to be harmless, until the process ends.

A mask, such as `masked_______b`, has as many bytes as its secret, so offsets into source and output
stay valid. It is an identifier, so source still parses. Each secret has its own suffix, so masked
values are equal only if the real ones are.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

Data = TypeVar("Data")

_SECRET_NAME = re.compile(
    r"(?<!mon)(?<!hot)keys?(?![a-z])|token(?!iz)|secret|session|passw|passphrase|cookie|credential"
    r"|(?<![a-z])(pass|auth)(?![a-z])|.pwd",
    re.IGNORECASE,
)
_INNOCENT_NAME = re.compile(
    r"^(XDG_|DBUS_|GNOME_|DESKTOP_SESSION|GDMSESSION|SESSIONNAME|OLDPWD)"
    r"|_(TYPE|NAME|MODE|PATH|FILE|DIR)$",
    re.IGNORECASE,
)
# Never a secret: a number, a row of a grid, or an origami answer.
_ANSWER_OR_ROW = re.compile(r"[\d\s#.,O*█-]*|[A-Z]{8}")
_SETTING = re.compile(
    r"""^[ \t#]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*"""
    r"""(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\r\n]*))""",
    re.MULTILINE,
)
_SHORTEST_VALUE, _SHORTEST_WORD, _SHORTEST_TOKEN, _LONG_TOKEN = 6, 8, 20, 32
_FILE_BYTES = 1 << 20
_LABEL_LENGTH = 24  # characters before a list that are searched for a name such as `tokens`

# A word long enough to be a token. Group 1 keeps an escape sequence before it out of the word.
_LONG_WORD = re.compile(
    rf"(\x1b\[[\d;]*m|\\[nrt])?+((?:eyJ[\w.-]{{17,}}|[\w+/-]{{{_SHORTEST_TOKEN},}}))", re.ASCII
)
_KNOWN_FORMAT = (
    r"(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-)[\w-]{16,}"
    r"|eyJ[\w.-]{17,}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}\b"
    r"|[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}"
)
# The part of a long word that may be a token. Group 1 matches if it has a well-known format.
_TOKEN_PART = re.compile(rf"(?<![^\W_])({_KNOWN_FORMAT})|[^\W_]{{{_SHORTEST_TOKEN},}}", re.ASCII)
_BETWEEN_ROWS = re.compile(r"""(?:\s|\x1b\[[\d;]*m)*|(?:\\n)?['"],\s*['"]""")
# For `bytes.translate`: each byte that a token may hold becomes "w", and any other a space.
_TOKEN_BYTES = bytes(
    ord("w" if re.match(rb"[\w+/-]", bytes([code])) else " ") for code in range(256)
)
_SUFFIX_LETTERS = "abcdefghij"

_values: dict[str, re.Pattern[str]] = {}  # each named secret, and the pattern that finds it
# Grid rows and folder names that look like tokens. Prefixes are stored, as text may be clipped.
_public: set[str] = set()
_masks: dict[str, str] = {}  # from each secret to its mask
_serials = count()


def learn_settings(settings: Iterable[tuple[str, str]]) -> None:
    """Remember each value whose name suggests a secret, in plain, escaped and URL-quoted form."""
    for name, value in settings:
        if not _SECRET_NAME.search(name) or _INNOCENT_NAME.search(name):
            continue
        for line in map(str.strip, value.splitlines()):
            if line not in _values and _can_be_secret(name, line):
                escaped = repr(line)[1:-1], json.dumps(line)[1:-1], quote(os.fsencode(line), "")
                for form in {line, *escaped}:
                    edge = r"\b" if form.isalpha() else ""
                    _values[form] = re.compile(edge + re.escape(form) + edge)


def _can_be_secret(name: str, value: str) -> bool:
    is_word = value.isalpha() and not re.search("pass|secret", name, re.IGNORECASE)
    is_short = len(value) < (_SHORTEST_WORD if is_word else _SHORTEST_VALUE)
    is_path = os.path.isabs(value) and os.path.exists(value)
    return not (is_short or is_path or _ANSWER_OR_ROW.fullmatch(value))


def learn_file(path: Path) -> None:
    """Remember the secrets in a `.env` file, or the grids in any other file."""
    with suppress(OSError):
        if not path.is_file():
            return
        with path.open("rb") as file:
            text = file.read(_FILE_BYTES).decode("utf-8-sig", "replace")
        if path.name.startswith(".env") or path.suffix == ".env":
            learn_settings(_settings_in(text))
        else:
            learn_grids(text)


def _settings_in(text: str) -> Iterator[tuple[str, str]]:
    for name, double, single, bare in _SETTING.findall(text):
        unescaped = re.sub(r"""\\(["'\\])""", r"\1", double.replace("\\n", "\n"))
        yield name, unescaped or single or re.split(r"\s#", bare)[0]


def learn_folders(folders: Iterable[Path]) -> None:
    """Read the `.env` files in and above these folders, and mark the folders' names harmless."""
    for folder in {above for it in folders for above in (it, *it.parents)}:
        _public.update(_prefix(part[0]) for part in _TOKEN_PART.finditer(folder.name))
        with suppress(OSError):
            for name in os.listdir(folder):
                if name.startswith(".env") and not name.endswith(("example", "sample")):
                    learn_file(folder / name)


def learn_grids(text: str) -> None:
    """Mark the rows of any grid of letters and digits harmless: one row looks like a token."""
    blocks: list[tuple[str, set[str]]] = []  # a label, and the equally long words after it
    width = end = 0
    for word in _LONG_WORD.finditer(text):
        if len(word[2]) != width or not _BETWEEN_ROWS.fullmatch(text, end, word.start()):
            blocks.append((text[max(word.start() - _LABEL_LENGTH, 0) : word.start()], set()))
        blocks[-1][1].add(word[2])
        width, end = len(word[2]), word.end()
    for label, rows in blocks:
        # A few long strings are more likely to be the tokens of a few accounts.
        is_grid = len(rows) >= 3 and 16 * len(rows) >= len(min(rows))
        if is_grid and all(map(str.isalnum, rows)) and not _SECRET_NAME.search(label):
            _public.update(_prefix(row) for row in rows if _is_token(row) and row not in _masks)


@cache
def _learn_own_environment() -> None:
    learn_settings(os.environ.items())
    with suppress(OSError):  # the working folder may have been deleted
        learn_folders([Path.cwd()])


def _named_secrets() -> list[str]:
    """Return the remembered secrets, longest first, since one may contain another."""
    _learn_own_environment()
    return sorted(_values, key=len, reverse=True)


def may_hold_secret(data: bytes) -> bool:
    """Return False if the data surely holds no secret. This is much quicker than masking it."""
    has_value = any(os.fsencode(value) in data for value in _named_secrets())
    return has_value or b"w" * _SHORTEST_TOKEN in data.translate(_TOKEN_BYTES) or b"eyJ" in data


def masked(text: str) -> str:
    """Return the text with a mask in place of each secret."""
    if len(text) < _SHORTEST_VALUE or text.isdigit():
        return text
    if text in _masks:
        return _masks[text]
    for value in _named_secrets():
        if value in text:
            text = _values[value].sub(_mask_of(value), text)
    if not _LONG_WORD.search(text):
        return text
    learn_grids(text)
    return _LONG_WORD.sub(lambda word: (word[1] or "") + _masked_word(word[2]), text)


def masked_data(data: Data) -> Data:
    """Return the data with every string masked, looking inside built-in containers."""
    value: Any = data
    kind = type(value)
    if kind is str:
        value = masked(value)
    elif kind is bytes and may_hold_secret(value):
        value = masked(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    elif kind is dict:
        value = dict(zip(masked_data([*value]), masked_data([*value.values()]), strict=True))
    elif kind in (tuple, list, frozenset, set):
        if len(value) >= 3 and kind in (tuple, list) and {*map(type, value)} == {str}:
            if "".join(value).isdigit():  # rows of bits, of which a run may hold millions
                return data
            learn_grids("\n".join(value))
        value = kind([item if type(item) is int else masked_data(item) for item in value])
    result: Data = value
    return result


def _masked_word(word: str) -> str:
    def masked_part(part: re.Match[str]) -> str:
        is_secret = _prefix(part[0]) not in _public and (part[1] or _is_token(part[0]))
        return _mask_of(part[0]) if is_secret else part[0]

    separators = len(re.findall("[_+/-]", word))
    if len(word) >= _LONG_TOKEN and 0 < 8 * separators <= len(word) and _is_random(word):
        is_path = not _public.isdisjoint(_prefix(part[0]) for part in _TOKEN_PART.finditer(word))
        if not is_path:
            return _mask_of(word)
    return _TOKEN_PART.sub(masked_part, word)


def _prefix(word: str) -> str:
    return word[:_SHORTEST_TOKEN]


def _is_token(word: str) -> bool:
    """Return whether the word mixes letters and digits as a token does."""
    if word.isdigit() or word.isalpha() or len(set(word)) < 6 or _is_words(word):
        return False
    digits = sum(map(str.isdigit, word))
    return (len(word) >= _LONG_TOKEN and 2 <= digits <= len(word) - 4) or _is_random(word)


def _is_random(word: str) -> bool:
    """Return whether the word mixes both cases and digits, as base64 does."""
    has_all = all(re.search(kind, word) for kind in ("[a-z].*[a-z]", "[A-Z].*[A-Z]", r"\d"))
    return has_all and not _is_words(word)


def _is_words(word: str) -> bool:
    """Return whether the text is mostly made of words, as a long identifier or a path is."""
    words = re.findall("[A-Z_/-][a-z]{2,11}(?![a-z])|^[a-z]{3,11}(?=[A-Z_/-])", word)
    return sum(map(len, words)) >= 0.7 * len(word)


def _mask_of(secret: str) -> str:
    if secret not in _masks:
        # The suffix is made of letters, so that `check` cannot mistake it for an answer.
        suffix = "_" + "".join(_SUFFIX_LETTERS[int(digit)] for digit in str(next(_serials)))
        size = len(os.fsencode(secret))
        _masks[secret] = ("masked".ljust(size, "_")[: max(size - len(suffix), 0)] + suffix)[-size:]
    return _masks[secret]
