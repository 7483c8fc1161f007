"""Reading the services' dataclasses, so that both APIs are described from the same words."""

import ast
import dataclasses
import inspect
import textwrap
from functools import cache
from itertools import pairwise


def public_name(shape: type) -> str:
    """`GameView` is `Game` to a client."""
    return shape.__name__.removesuffix("View")


@cache
def field_docs(shape: type) -> dict[str, str]:
    """The docstring under each field, inherited ones too."""
    docs: dict[str, str] = {}
    for base in filter(dataclasses.is_dataclass, reversed(shape.__mro__)):
        source = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
        assert isinstance(source, ast.ClassDef)
        for line, below in pairwise(source.body):
            match line, below:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(doc))):
                    docs[name] = inspect.cleandoc(doc)
    return {"kind": "Which kind this is.", **docs}
