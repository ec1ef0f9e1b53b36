"""The browser door: a Flask server that only this machine can reach."""

import contextlib
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.demos.assets import assets
from classicnlp.classroom.demos.base import Demo
from classicnlp.classroom.demos.catalogue import DEMOS, demo, demo_class
from classicnlp.classroom.demos.fields import MAX_REQUEST_BYTES, too_large
from classicnlp.errors import InputError, check_integer, import_extra, reason
from classicnlp.report import get_locale, tr, using_locale
from classicnlp.wording import LOCALES

if TYPE_CHECKING:
    from flask import Flask
    from werkzeug.serving import BaseWSGIServer

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PAGE = """<!doctype html>
<html lang="{locale}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} · classicnlp</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="static/frame.css">
<link rel="stylesheet" href="static/figures.css">
<link rel="stylesheet" href="static/page.css">
<body>{body}</body>
</html>"""


def serve(
    *demos: Demo,
    port: int = 0,
    browser: bool = True,
    ready: Callable[[str], object] | None = None,
) -> None:
    """Serve every demo until Ctrl+C. Yours replace the bundled ones, and the first opens.

    `port` 0 takes any free one. `ready` is called with the address once the server listens.
    """
    with make_server(demos, port) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.port}/{demos[0].name if demos else ''}"
        if ready:
            ready(address)
        if browser:  # A text browser would hold this thread, and wait for the server for ever.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def make_server(demos: Iterable[Demo] = (), port: int = 0) -> "BaseWSGIServer":
    """A server that listens already, and answers once `serve_forever` is called."""
    app = create_app(demos)
    from werkzeug import serving

    class Quiet(serving.WSGIRequestHandler):
        def log_request(self, *_: Any, **__: Any) -> None:
            """One line for each move of a slider would bury the address."""

    try:  # Bound here, because Werkzeug would print its own message and exit.
        listener = socket.create_server((LOOPBACK, check_integer("port", port, 0, 65535)))
    except OSError as error:
        raise InputError(
            tr(
                "Cannot use port {port}: {reason}. Choose another.",
                port=str(port),
                reason=reason(error),
            )
        ) from error
    with listener:
        return serving.make_server(
            LOOPBACK, port, app, threaded=True, request_handler=Quiet, fd=listener.fileno()
        )


def create_app(demos: Iterable[Demo] = ()) -> "Flask":
    import_extra("flask", "classroom")
    from flask import Flask, Response, abort, request
    from werkzeug.exceptions import HTTPException

    made, usual = _by_name(demos), get_locale()
    app = Flask(__name__, static_folder=None)
    # A site that points its own name at this machine sends that name as the Host.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.json.sort_keys = False  # type: ignore[attr-defined]

    def locale() -> str:
        asked = request.args.get("locale", "")
        return asked if asked in LOCALES else usual

    def find(name: str) -> Demo:
        if name not in made:
            made[name] = demo(name) if name in DEMOS else abort(404)
        return made[name]

    @app.get("/")
    def home() -> str:
        with using_locale(locale()):
            return _PAGE.format(locale=locale(), title=escape(tr("Live demos")), body=_home())

    @app.get("/<name>")
    def page(name: str) -> str:
        with using_locale(locale()):
            title = escape(find(name)._heading()[0])
        body = f'<div data-demo="{name}"></div><script type="module" src="static/page.js"></script>'
        return _PAGE.format(locale=locale(), title=title, body=body)

    @app.get("/static/<name>")
    def asset(name: str) -> Response:
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return Response(assets().get(name) or abort(404), mimetype=kind)

    @app.get("/api/<name>")
    def first_reply(name: str) -> dict[str, Any]:
        return find(name)._first_reply(locale())

    @app.post("/api/<name>")
    def answer(name: str) -> dict[str, Any]:
        try:  # Only JSON is read, which another site's form cannot send.
            asked = request.get_json()
        except RecursionError:
            abort(400)
        return find(name)._answer(asked)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[dict[str, Any], int]:
        with using_locale(locale()):
            message = too_large() if error.code == 413 else error.description
        return {"error": message}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _by_name(demos: Iterable[Demo]) -> dict[str, Demo]:
    found: dict[str, Demo] = {}
    for given in demos:
        if not isinstance(given, Demo):
            raise InputError(
                tr(
                    'serve takes demos, such as demo("trellis"), not {given}.',
                    given=repr(given)[:40],
                )
            )
        if found.setdefault(given.name, given) is not given:
            raise InputError(
                tr("There are two demos named {name}. Serve one at a time.", name=repr(given.name))
            )
    return found


def _home() -> str:
    cards = "".join(
        '<a href="{}?locale={}"><h2>{}</h2><p>{}</p></a>'.format(
            name, get_locale(), *map(escape, demo_class(name)._heading())
        )
        for name in DEMOS
    )
    other, label = ("en", "English") if get_locale() == "fr" else ("fr", "Français")
    switch = f'<a href="?locale={other}" lang="{other}">{label}</a>'
    header = f"<header><h1>classicnlp <span>{escape(tr('Live demos'))}</span></h1>{switch}</header>"
    return f'<div class="demo home">{header}<nav>{cards}</nav></div>'
