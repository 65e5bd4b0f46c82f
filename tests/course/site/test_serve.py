import subprocess
import sys
import urllib.request

from lab import free_port

from tttlib.cli import main

# As a Windows registry can have it.
SERVER = "import mimetypes, tttlib.cli as c; mimetypes.add_type('text/plain', '.js'); c.main()"


def test_a_script_is_served_as_one(tmp_path, capsys):
    assert main(["serve", str(tmp_path)]) == 2 and "holds no site" in capsys.readouterr().err
    for name in ("tttlib-site.json", "app.js"):
        (tmp_path / name).touch()
    port, direct = free_port(), urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [sys.executable, "-c", SERVER, "serve", str(tmp_path), f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert f"localhost:{port}" in server.stdout.readline()
            with direct.open(f"http://127.0.0.1:{port}/app.js") as reply:
                assert reply.headers["Content-Type"] == "text/javascript"
        finally:
            server.kill()
