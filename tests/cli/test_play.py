"""Starting and stopping `nightwolf play`, and setting it up."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from nightwolf_client.processes import listen
from tests.playing import eventually
from tests.running import free_port, nightwolf, nightwolf_play

pytestmark = pytest.mark.anyio
SET_UP = Path(__file__).parents[2] / "toolchain" / "set-up"


def one_line(done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
async def test_every_process_is_on_loopback_and_ends_with_the_command(tmp_path, stop):
    async with nightwolf_play(tmp_path, free_port(), stop) as family:
        sockets = [each for process in family for each in process.net_connections()]
        listening = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
        assert listening == ["127.0.0.1"] * 3


async def test_the_page_is_opened_in_the_users_browser(tmp_path, monkeypatch):
    port, opened = free_port(), tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > \"{opened}\"' %s")
    async with nightwolf_play(tmp_path, port, options=()):
        await eventually(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == f"http://127.0.0.1:{port}\n"


async def test_a_data_folder_is_used_by_one_command_at_a_time(tmp_path):
    async with nightwolf_play(tmp_path, free_port()):
        second = nightwolf(
            "play", "--no-browser", "--port", str(free_port()), "--data-dir", tmp_path
        )
    assert "already running" in one_line(second)


def test_a_busy_port_gets_one_line(tmp_path):
    with listen() as busy:
        port = busy.getsockname()[1]
        done = nightwolf("play", "--no-browser", "--port", str(port), "--data-dir", tmp_path)
    assert one_line(done).startswith(f"Error: Port {port} is in use. Choose another with --port")


@pytest.mark.parametrize(
    ("programs", "advice"),
    [
        ({"python3": shutil.which("false")}, "needs Python 3.11 or 3.12. Install one"),
        ({"python3": sys.executable}, "needs Node 20 or newer, with npm. Install it"),
    ],
)
def test_a_wrong_python_or_a_missing_node_gets_one_line(tmp_path, programs, advice):
    for name, target in programs.items():
        (tmp_path / name).symlink_to(target)
    path = {"PATH": str(tmp_path)}
    done = subprocess.run(
        [SET_UP], cwd=tmp_path, env=path, capture_output=True, text=True, check=False
    )
    assert advice in one_line(done)
