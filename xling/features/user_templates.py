"""Templates that a user wrote in Python. They run only when the user names their file."""

import inspect
import runpy
from functools import partial
from pathlib import Path
from typing import Any

from xling.errors import input_error
from xling.features.templates import TEMPLATES, Describe, Template
from xling.text.rules import Rules

USER_FILES: dict[str, Path] = {}
"""The file that each user's template came from."""


def load_templates(path: Path) -> list[str]:
    """Run a user's Python file, and register each public function `name(word)` or `name(word, length)`."""
    try:
        defined = runpy.run_path(str(path), run_name="xling_templates")
    except OSError:
        raise
    except Exception as error:
        raise input_error(path, getattr(error, "lineno", None), f"{type(error).__name__}: {error}") from error
    own = {
        name: function
        for name, function in defined.items()
        if inspect.isfunction(function) and function.__module__ == "xling_templates" and name[0] != "_"
    }
    if not own:
        raise input_error(path, None, "expected a function such as `def ending(word): return word[-2:]`.")
    for name, function in own.items():
        if name in TEMPLATES and name not in USER_FILES:
            raise input_error(path, function.__code__.co_firstlineno, f"{name!r} is built in. Rename yours.")
        needs_length = function.__code__.co_argcount == 2
        TEMPLATES[name] = Template(partial(_guarded, function, path), needs_length=needs_length)
        USER_FILES[name] = path
    return list(own)


def _guarded(function: Any, path: Path, rules: Rules, length: int) -> Describe:
    def describe(word: str) -> str | None:
        try:
            value = function(word, length) if length else function(word)
        except Exception as error:
            message = f"{function.__name__}({word!r}) raised {type(error).__name__}: {error}"
            raise input_error(path, function.__code__.co_firstlineno, message) from error
        return None if value is None or value is False else str(value)

    return describe
