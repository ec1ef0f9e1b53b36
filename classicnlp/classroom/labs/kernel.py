"""A student's Jupyter kernel: a process of its own, in a folder of its own, against the clock."""

import builtins
import io
import json
import os
import pickle
import queue
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from classicnlp.errors import InputError
from classicnlp.report import shortened, tr

_PROBE = "__import__('importlib').import_module('classicnlp.classroom.labs.probe')"
_START_SECONDS, _LEAST_SECONDS, _GRACE_SECONDS = 120, 2, 5
_ENVIRONMENT = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


# These two are not `Exception`s, which a check would take for the function's result.
class Interrupted(BaseException):
    """Some code ran too long and was stopped. The kernel can go on."""


class Stopped(BaseException):
    """The kernel is dead, deaf or out of time. The message says which."""


class Kernel:
    """Of the notebook's `seconds`, a cell may take a sixth, and a call by a check a thirtieth.

    After one endless loop, later cells probably call it again, so they too get a thirtieth.
    """

    def __init__(self, manager: Any, client: Any, seconds: float) -> None:
        self._manager, self._client, self._seconds = manager, client, seconds
        self._deadline = time.monotonic() + _START_SECONDS
        try:
            error = self._error(self._execute(f"{_PROBE}.prepare()", {}, _START_SECONDS))
        except (Interrupted, Stopped):
            error = "ipykernel"
        if error:
            raise InputError(
                tr(
                    "Jupyter's kernel does not start ({error}). Check that notebooks run here.",
                    error=error,
                )
            )
        self._deadline, self._patience = time.monotonic() + seconds, seconds / 6

    def run(self, code: str) -> str:
        """Run a cell, and give its error if it has one."""
        return self._error(self._execute(code, {}, self._patience))

    def value(self, code: str, lent: Mapping[str, str], case: Any = None) -> Any:
        """What `code` gives in the notebook. A function stays there, and is called from here."""
        request = pickle.dumps((code, case, lent)).hex()
        reply = self._execute("", {"it": f"{_PROBE}.answer({request!r})"}, self._seconds / 30)
        found = reply.get("user_expressions", {}).get("it", reply)
        if error := self._error(found):
            raise RuntimeError(error)
        kind, result = _DataOnly(
            io.BytesIO(bytes.fromhex(found["data"]["text/plain"][1:-1]))
        ).load()
        if kind == "function":
            return lambda *case: self.value(code, lent, case)
        if kind == "value":
            return result
        known = getattr(builtins, kind, None)
        if isinstance(known, type) and issubclass(known, Exception):
            raise known(result)
        raise RuntimeError(f"{kind}: {result}")

    def _execute(self, code: str, expressions: dict[str, str], seconds: float) -> dict[str, Any]:
        options = {"silent": True, "allow_stdin": False, "stop_on_error": False}
        self._client.execute(code, user_expressions=expressions, **options)
        limit = min(time.monotonic() + max(seconds, _LEAST_SECONDS), self._deadline)
        if reply := self._reply(limit):
            return reply
        if limit == self._deadline:
            raise Stopped(tr("it used up its {n} s", n=self._seconds))
        self._manager.interrupt_kernel()
        if not self._reply(time.monotonic() + _GRACE_SECONDS):
            raise Stopped(tr("it could not be interrupted"))
        self._patience = self._seconds / 30
        raise Interrupted

    def _reply(self, limit: float) -> dict[str, Any] | None:
        while time.monotonic() < limit:
            try:
                return dict(self._client.get_shell_msg(timeout=0.1)["content"])
            except queue.Empty:
                if not self._manager.is_alive():
                    raise Stopped(tr("Python quit or crashed")) from None
        return None

    @staticmethod
    def _error(reply: dict[str, Any]) -> str:
        failed = reply["status"] != "ok"
        return shortened(f"{reply.get('ename')}: {reply.get('evalue')}", 80) if failed else ""


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(name)


@contextmanager
def started(folder: Path, seconds: float) -> Iterator[Kernel]:
    """A kernel that works in `folder`. It is killed on leaving, with the processes that it made."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import KernelManager

    # The kernel is this very Python, whichever one the notebook names.
    (spec := folder / ".kernels/ours").mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": command}), encoding="utf-8")
    specs = KernelSpecManager(kernel_dirs=[str(spec.parent)], ensure_native_kernel=False)
    manager = KernelManager(kernel_name=spec.name, kernel_spec_manager=specs)
    manager.connection_file = str(folder / ".kernel.json")
    if os.name == "posix":  # Kernels that start together would race for ports.
        manager.transport, manager.ip = "ipc", str(folder / ".k")
    environment = os.environ | _ENVIRONMENT | {"IPYTHONDIR": str(folder / ".ipython")}
    if data := environment.get("CLASSICNLP_DATA"):
        environment["CLASSICNLP_DATA"] = str(Path(data).expanduser().resolve())
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    manager.start_kernel(cwd=str(folder), env=environment, **quiet)
    client = manager.client()
    try:
        # Nobody listens to the outputs, so they cost nothing and prove nothing.
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        yield Kernel(manager, client, seconds)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
