"""Compiles the fragments' templates to plainer Python than Jinja's own, since every command runs several of them.

In these templates dots and brackets mean just what they do in Python, and no function is handed the context.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from markupsafe import Markup

_has_special = re.compile("[&<>\"']").search
# For a string that is known to be plain, and safe.
markup: Callable[[str], Markup] = partial(str.__new__, Markup)


def escape(value: Any) -> str:
    """Most values need no escaping, and so no copy."""
    kind = type(value)
    if kind is Markup or (kind is str and not _has_special(value)):
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else markupsafe.escape(value)


def shortcut(body: Callable[..., str], macro: Macro) -> Callable[..., str]:
    """A call that gives every value in order needs none of a macro's sorting of them."""
    count = -1 if macro.caller or macro.catch_kwargs or macro.catch_varargs else len(macro.arguments)

    def call(*values: Any, **named: Any) -> str:
        return markup(body(*values)) if len(values) == count and not named else macro(*values, **named)

    return call


class Direct(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape, shortcut")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write("[")
        self.visit(node.arg, frame)
        self.write("]")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("shortcut(macro, ")
        super().macro_def(macro_ref, frame)
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.visit(node.node, frame)
        # Each argument is written with a comma before it.
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
