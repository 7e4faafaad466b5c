"""The package's public names and arguments. The source is read, so that no extra need be installed."""

import ast

from support import ROOT

PACKAGE = ROOT / "bridge/python/microplanet"
PROMISED = ROOT / "test/release/surface-python.txt"
# A class that is built from one of these is never built by a user.
INTERNAL = ("Remote", "StoredPolicy", "InputShape")
MODULES = {path.stem: ast.parse(path.read_text()).body for path in PACKAGE.glob("*.py")}
MODULES["torch"] = [node for path in PACKAGE.glob("torch/*.py") for node in ast.parse(path.read_text()).body]


def definition(name, module):
    """Looks in `module` first, since sb3 and pettingzoo have classes of their own."""
    nodes = (node for body in (MODULES[module], *MODULES.values()) for node in body)
    return next((node for node in nodes if getattr(node, "name", None) == name), None)


def names_in(node, path, module):
    yield path
    if isinstance(node, ast.FunctionDef):
        positional = [argument.arg for argument in node.args.args if argument.arg != "self"]
        yield from (f"{path}({place}:{name})" for place, name in enumerate(positional))
        yield from (f"{path}({argument.arg})" for argument in node.args.kwonlyargs)
    elif isinstance(node, ast.ClassDef):
        for base in node.bases:
            if isinstance(base, ast.Name):
                yield from names_in(definition(base.id, module), path, module)
        for member in node.body:
            if not isinstance(member, ast.FunctionDef):
                continue
            if member.name == "__init__" and not any(name in ast.unparse(member.args) for name in INTERNAL):
                yield from names_in(member, path, module)
            elif not member.name.startswith("_"):
                yield from names_in(member, f"{path}.{member.name}", module)


def public_names():
    for module, body in MODULES.items():
        for node in body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                for name in ast.literal_eval(node.value):
                    path = name if module == "__init__" else f"{module}.{name}"
                    yield from names_in(definition(name, module), path, module)


def test_every_promised_name_is_still_there_and_every_public_name_is_promised():
    promised, found = set(PROMISED.read_text().split()), set(public_names())
    assert not promised - found, "programs rely on these: bring them back"
    assert not found - promised, f"add these to {PROMISED.name} if they can be kept for good"
