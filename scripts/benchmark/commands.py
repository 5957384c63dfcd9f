"""The `nightwolf` command, from its help to a newcomer's first minute."""

import asyncio
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from nightwolf_client.cli.scenario import play_on_new_chain
from nightwolf_client.processes import listen
from nightwolf_client.scenario.script import read_scenario
from scripts.benchmark.samples import samples, timed

NIGHTWOLF = str(Path(sys.executable).with_name("nightwolf"))
SCENARIOS = sorted((Path(__file__).parents[2] / "tests" / "scenarios").glob("*.json"))


def bench_commands(folder: Path) -> None:
    _bench_scenarios()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        _bench_page(folder, browser.new_page())


def _bench_scenarios() -> None:
    with timed("nightwolf --help"):
        subprocess.run([NIGHTWOLF, "--help"], check=True, capture_output=True)  # noqa: S603
    for path in SCENARIOS:
        with timed(f"nightwolf scenario {path.name}"):
            subprocess.run([NIGHTWOLF, "scenario", path], check=True, capture_output=True)  # noqa: S603
        with timed(f"{path.name}, after Python's imports"):
            asyncio.run(play_on_new_chain(read_scenario(path)))


@contextmanager
def _play(folder: Path, page: Page, start: str) -> Iterator[psutil.Process]:
    with listen() as free:
        port = free.getsockname()[1]
    command = [NIGHTWOLF, "play", "--no-browser", f"--port={port}", f"--data-dir={folder}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:  # noqa: S603
        try:
            with timed(f"nightwolf play: page served, {start}"):
                next(line for line in process.stdout or () if "is ready" in line)
            page.goto(f"http://127.0.0.1:{port}")
            yield psutil.Process(process.pid)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


def _bench_page(folder: Path, page: Page) -> None:
    with _play(folder, page, "new folder") as process:
        page.get_by_label("Your name").fill("Þórdís")
        with timed("page: from the button to the table"):
            page.get_by_role("button", name="Take a seat").click()
            page.locator(".seat.you").wait_for()
        family = [process, *process.children(recursive=True)]
        resident = sum(each.memory_info().rss for each in family)
        samples["nightwolf play: all processes, in a game (MB)"].append(resident / 1e6)
    with _play(folder, page, "restart"):
        page.locator(".seat.you").wait_for()
        with timed("page: reload to the same seat"):
            page.reload()
            page.locator(".seat.you").wait_for()
