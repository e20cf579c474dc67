"""Whether a command is still compiling the program, which its time-out should not count."""

import re
from collections.abc import Sequence

import psutil

_BUILDERS = re.compile(
    r"cargo|rustc|rust-lld|build-script.*|cc1\w*|clang.*|as|ld(\..*)?|cl|compile|link|javac|ghc.*"
    r"|swift-frontend|uv"
)
_DOTNET_VERBS = ("run", "build", "restore", "publish")
_DOTNET_TOOL = re.compile(r"(^|[/\\])(MSBuild|VBCSCompiler|csc|fsc|vbc)(\.dll|\.exe)?$")


def is_building(family: Sequence[psutil.Process]) -> bool:
    """Whether a compiler is at work. A tool that only waits for the program is not."""
    try:
        parents = {process.ppid() for process in family}
        names = {process: process.name().removesuffix(".exe") for process in family}
        return any(
            _is_dotnet_building(process)
            if name == "dotnet"
            else process.pid not in parents and _BUILDERS.fullmatch(name)
            for process, name in names.items()
        )
    except psutil.Error:  # one ended as we looked, as a build's many processes do
        return False


def _is_dotnet_building(process: psutil.Process) -> bool:
    """It builds in its own process, and its compiler servers stay on beside the program."""
    return "".join(process.cmdline()[1:2]) in _DOTNET_VERBS and all(
        any(map(_DOTNET_TOOL.search, child.cmdline()[:4])) for child in process.children()
    )
