"""`comp train`: rebuild a model, or fit one to your own data."""

import typer

app = typer.Typer(help="Rebuild a model, or fit one to your own data.", no_args_is_help=True)
