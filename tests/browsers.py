"""Real browsers, for the tests of the preview and the editor."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from support import require

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    program = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@contextmanager
def watched_page(browser, server, width, height):
    """Fails the test on a script error, an alert, or a request to anywhere but the server."""
    page, surprises = browser.new_context(viewport={"width": width, "height": height}).new_page(), []

    def on_dialog(dialog):
        if dialog.type != "beforeunload":
            surprises.append(dialog.message)
        dialog.accept()

    page.on("pageerror", lambda failure: surprises.append(failure))
    page.on("dialog", on_dialog)
    page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(server.url) or surprises.append(sent.url))
    try:
        yield page
    finally:
        page.context.close()
    assert not surprises


def until(holds, what):
    deadline = time.monotonic() + 90
    while not (result := holds()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


@contextmanager
def firefox(profile):
    """Gives a function that sends one WebDriver command. Playwright cannot drive a system's own Firefox, so this
    speaks Marionette: each message is its length, a colon and JSON."""
    program, port_file = require("firefox-esr"), profile / "MarionetteActivePort"
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = until(lambda: port_file.exists() and port_file.read_text(), "Firefox to start")
            with socket.create_connection(("127.0.0.1", int(port)), 90) as link, link.makefile("rb") as replies:

                def receive():
                    return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1) or b":", b":")))))

                def send(name, **parameters):
                    message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                    link.sendall(b"%d:%s" % (len(message), message))
                    _, _, failure, result = receive()
                    assert not failure, failure
                    return result.get("value")

                receive()
                send("NewSession")
                yield send
        finally:
            process.terminate()
