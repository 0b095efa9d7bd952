"""A Sphinx extension that keeps Thebe's scripts off the pages.

Jupyter Book always loads Thebe, which runs cells in the browser. This book does not use it, and
its settings reach each page twice, which browsers report as an error.
"""

from typing import Any


def setup(app: Any) -> dict[str, bool]:
    """Disconnect the handlers that add the scripts."""
    for event in ("env-before-read-docs", "doctree-resolved"):
        for listener in list(app.events.listeners[event]):
            if listener.handler.__name__ in ("init_thebe_core", "update_thebe_context"):
                app.disconnect(listener.id)
    return {"parallel_read_safe": True}
