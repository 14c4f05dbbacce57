"""Firefox and WebKit as Debian builds them. Each gives a function that runs a script in a page."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

import pytest

IN_PAGE = "return window.eval(arguments[0])()"
"""A driver's own scripts may not see the page's constants, but the page's eval does."""
FEWER_PROCESSES = {
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "extensions.webextensions.remote": False,
    "layers.gpu-process.enabled": False,
    "media.rdd-process.enabled": False,
    "network.process.enabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip(f"install {names[0]}")
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def once_started(process, ask):
    """The first answer that does not fail."""
    while process.poll() is None:
        with suppress(OSError, ValueError):
            return ask()
        time.sleep(0.05)
    raise RuntimeError(f"{process.args[0]} ended early.")


@contextmanager
def firefox(folder):
    """By Marionette, Firefox's own protocol: each message is its length, a colon, and JSON."""
    preferences = {"marionette.port": 0, "network.dns.disabled": True} | FEWER_PROCESSES
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]
    with running(*command, env=os.environ | {"HOME": str(folder)}) as process:
        port = once_started(process, lambda: int((folder / "MarionetteActivePort").read_text()))
        with (
            socket.create_connection(("127.0.0.1", port), 120) as link,
            link.makefile("rb") as said,
        ):

            def receive():
                return json.loads(said.read(int(b"".join(iter(lambda: said.read(1), b":")))))

            def send(name, **body):
                message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result

            def run(file, script):
                send("Navigate", url=file.as_uri())
                return send("ExecuteScript", script=IN_PAGE, args=[script])["value"]

            receive()
            send("NewSession")
            yield run


@contextmanager
def webkit(folder):
    """WebKitGTK, through its own WebDriver server, on a display that nobody sees."""
    driver, display = program("WebKitWebDriver"), program("Xvfb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(path, body=None, method="POST"):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", data, method=method)
        with opener.open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    with ExitStack() as stack:
        screen = stack.enter_context(
            running(display, "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        )
        shown_on = {"DISPLAY": f":{int(screen.stdout.readline())}"}
        no_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        own = os.environ | shown_on | no_gpu | {"HOME": str(folder)}
        server = stack.enter_context(running(driver, f"--port={port}", env=own))
        once_started(server, lambda: send("status", method="GET"))
        session = f"session/{send('session', {'capabilities': {}})['sessionId']}"
        stack.callback(send, session, method="DELETE")

        def run(file, script):
            send(f"{session}/url", {"url": file.as_uri()})
            return send(f"{session}/execute/sync", {"script": IN_PAGE, "args": [script]})

        yield run
