"""The ``cltc`` command. Commands import the library in their bodies, so help answers at once."""

import gc
import io
import signal
import sys
import warnings

import typer

from cltc_lib.cli import applying, data, inspect, options, training
from cltc_lib.errors import CltcError
from cltc_lib.plugins import plugins

app = typer.Typer(
    help="Classify text in a language with no labels, from labelled English and a word list.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _command in (  # in the order of their use
    training.example,
    training.suggest,
    training.train,
    applying.predict,
    applying.ask,
    applying.report,
    applying.evaluate,
    applying.explain,
    training.extend,
):
    app.command(cls=options.Strict)(_command)
app.add_typer(inspect.commands)
app.add_typer(data.commands, name="data")
for _plugin in plugins():
    app.add_typer(_plugin.load())


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """Print a warning as one line, without Python's file name and line of code."""
    options.say(f"warning: {message}")


def main() -> None:
    """Run the command; a fault that the user can cure becomes one line on standard error."""
    warnings.showwarning = show_warning
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Results are UTF-8 in any locale.
    # An exception, unlike the signal's default, lets half-written files be removed.
    for name in ("SIGTERM", "SIGHUP"):  # Windows lacks the second, and nohup ignores it.
        ending = getattr(signal, name, None)
        if ending and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    # Millions of small lists and no cycles: looking for garbage as often as usual costs a fifth.
    gc.set_threshold(200_000)
    try:
        app(prog_name="cltc")
    except CltcError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        reason = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"error: {reason}")
