"""Errors that a user can mend. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class XlingError(Exception):
    """A mistake in the user's input or request. The message names the cause and the cure."""


def input_error(source: object, line: int | None, message: str) -> XlingError:
    """An error at a place in a user's file."""
    return XlingError(f"{source}, line {line}: {message}" if line else f"{source}: {message}")


def unknown(kind: str, value: str, valid: Iterable[str]) -> XlingError:
    """An error for a misspelt name, with the closest valid one."""
    choices = sorted(valid)
    guess = "".join(f" Did you mean {match!r}?" for match in get_close_matches(value, choices, n=1))
    return XlingError(f"Unknown {kind} {value!r}.{guess} Choose from: {', '.join(choices) or 'none'}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the extra that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise XlingError(
            f'This needs {module}. In a clone of xling, run: pip install ".[{extra}]"'
        ) from error
