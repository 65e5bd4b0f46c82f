"""A real kernel, which runs one notebook after another: starting one takes longer than most do."""

import contextlib

import nbformat
from jupyter_client.manager import start_new_kernel

OUTPUTS = ("stream", "display_data", "execute_result", "error")


class Kernel:
    def __init__(self, client):
        self._client = client

    def run(self, sources, allow_errors=False):
        """The cells with their outputs, after a run that starts without variables."""
        self._run_cell("%reset -f")
        cells = list(map(self._run_cell, sources))
        for cell in [] if allow_errors else cells:
            errors = [output.evalue for output in cell.outputs if output.output_type == "error"]
            assert errors == [], cell.source
        return cells

    def _run_cell(self, source):
        cell = nbformat.v4.new_code_cell(source)

        def keep(message):
            if message["msg_type"] in OUTPUTS:
                cell.outputs.append(nbformat.v4.output_from_msg(message))

        self._client.execute_interactive(
            source, output_hook=keep, timeout=300, allow_stdin=False, stop_on_error=False
        )
        return cell


@contextlib.contextmanager
def started_kernel(folder):
    manager, client = start_new_kernel(cwd=str(folder))
    try:
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
