"""Which of Python's own functions and methods can change an object, and which only read."""

from _collections import OrderedDict, deque  # type: ignore[import-not-found]

CHANGING_BUILT_INS = {"setattr", "delattr", "exec", "eval"}
READING_METHODS = {
    *dir(str),
    *dir(frozenset),
    *("get", "keys", "values", "items", "__getitem__", "__reversed__", "fromkeys"),
} - {"__init__", "__setattr__", "__delattr__"}
# The other methods of Python's containers, whose calls go through a proxy.
CHANGING_METHODS = {
    name
    for kind in (list, set, dict, deque, OrderedDict)
    for name in dir(kind)
    if name not in READING_METHODS and not name.startswith("_")
} - {"maxlen"}
