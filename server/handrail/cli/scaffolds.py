"""Fills the files under templates/, and writes them where nothing stands yet."""

from collections.abc import Mapping
from pathlib import Path

import click
import tomlkit
from jinja2 import Environment, PackageLoader, StrictUndefined


def as_toml(value: object) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {as_toml(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return str(tomlkit.item(value).as_string())


def fill(kind: str, **values: object) -> dict[str, str]:
    """The text of each file in a folder of templates, by its path."""
    templates = Environment(
        loader=PackageLoader("handrail.cli", f"templates/{kind}"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["toml"] = as_toml
    return {
        name.removesuffix(".jinja"): templates.get_template(name).render(values)
        for name in templates.list_templates(["jinja"])
    }


def write_new(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        file = folder / name
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("x", encoding="utf-8") as stream:
                stream.write(text)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
