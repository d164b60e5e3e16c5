"""`wordlace completion`: prints click's completion script for a shell."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from wordlace.cli.output import emit

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands and options.

    \b
    Add one of these to your shell's start-up file:
      eval "$(wordlace completion bash)"     ~/.bashrc
      eval "$(wordlace completion zsh)"      ~/.zshrc, after compinit
      wordlace completion fish | source      ~/.config/fish/config.fish
    """
    emit(_SHELLS[shell](ctx.find_root().command, {}, "wordlace", "_WORDLACE_COMPLETE").source())
