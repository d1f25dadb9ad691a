"""What a line's template may hold.

Jinja's sandbox bounds neither time nor memory, and compiling already works out `9 ** 9 ** 9`. So a
line is held to values, conditions and a few filters, whose cost is in step with its length.
"""

from collections.abc import Iterator, Mapping, Sequence
from re import Pattern

from jinja2 import StrictUndefined, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

# Lines are plain text. Whatever shows one escapes it.
JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined, autoescape=False)
LONGEST, DEEPEST = 4000, 20
FILTERS = {"lower": 0, "upper": 0, "capitalize": 0, "title": 0, "trim": 0, "default": 2}
"""Each takes any kind of value, and up to this many arguments."""
ALLOWED = f"A line may use values, if, comparisons and the filters {', '.join(FILTERS)}."
_TESTS = ("defined", "undefined", "none")
_PLAIN = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Concat),
    *(nodes.If, nodes.CondExpr, nodes.And, nodes.Or, nodes.Not, nodes.Compare, nodes.Operand),
    *(nodes.List, nodes.Tuple),
)
_CALLED: Mapping[type, str] = {
    nodes.For: "a loop",
    nodes.Call: "a call",
    nodes.Getattr: "a dot after a value",
    nodes.Assign: "set",
    nodes.BinExpr: "arithmetic",
}


def parse(template: str) -> nodes.Template:
    """Raises `TemplateSyntaxError` on one that is broken, or holds more than a line may."""
    if len(template) > LONGEST:
        raise TemplateSyntaxError(f"it is over {LONGEST:,} characters long", 1)
    try:
        tree = JINJA.parse(template)
    except RecursionError:
        raise TemplateSyntaxError("it nests too deeply", 1) from None
    _check(tree, 0)
    return tree


def _check(node: nodes.Node, depth: int) -> None:
    if depth > DEEPEST:
        raise TemplateSyntaxError("it nests too deeply", 1)
    if what := _refused(node):
        raise TemplateSyntaxError(f"{what} is not allowed", node.lineno)
    for child in node.iter_child_nodes():
        _check(child, depth + 1)


def _refused(node: nodes.Node) -> str:
    if isinstance(node, nodes.Filter | nodes.Test):
        allowed = FILTERS if isinstance(node, nodes.Filter) else dict.fromkeys(_TESTS, 0)
        if node.name not in allowed:
            return repr(node.name)
        unusual = node.kwargs or node.dyn_args or node.dyn_kwargs
        return f"that use of {node.name!r}" * bool(unusual or len(node.args) > allowed[node.name])
    if isinstance(node, nodes.Name) and (node.name in JINJA.globals or node.name == "self"):
        return repr(node.name)
    if isinstance(node, _PLAIN):
        return ""
    names = (name for kind, name in _CALLED.items() if isinstance(node, kind))
    return next(names, type(node).__name__.lower())


def failing_comparisons(template: str, samples: Sequence[Mapping[str, object]]) -> Iterator[str]:
    """Why each fails on all the samples. It is tried alone, so that no branch can hide it."""
    for comparison in parse(template).find_all(nodes.Compare):
        alone = JINJA.from_string(nodes.Template([nodes.Output([comparison], lineno=1)], lineno=1))
        errors = []
        for values in samples:
            try:
                alone.render(values)
            except TypeError as error:
                errors.append(str(error))
        if len(errors) == len(samples):
            yield errors[0]


def always_says(body: Sequence[nodes.Node], wording: Pattern[str]) -> bool:
    """Whether some fixed text matches, whichever way the conditions go."""
    for node in body:
        if isinstance(node, nodes.If):
            branches = [node.body, *(each.body for each in node.elif_), node.else_]
            if all(always_says(branch, wording) for branch in branches):
                return True
        elif any(wording.search(text.data) for text in node.find_all(nodes.TemplateData)):
            return True
    return False
