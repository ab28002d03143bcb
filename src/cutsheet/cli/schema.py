"""`cutsheet schema`."""

import click


@click.command("schema")
@click.argument("file", type=click.Choice(["game", "component", "template", "theme"]), default="game")
def command(file: str) -> None:
    """Print the JSON Schema of a game file, for completion in editors.

    Name another kind of file to get its schema. Save it, and start the YAML file with a comment that points to it:

    \b
        # yaml-language-server: $schema=cutsheet.schema.json
    """
    from cutsheet.commands.schema import schema_text

    click.echo(schema_text(file), nl=False)
