"""Real Chromium, on a page that may ask nothing of any other host and raise no error."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

expect.set_options(timeout=20_000)


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = await browser.new_context(viewport={"width": 1366, "height": 768})
        page, faults = await context.new_page(), []

        async def refuse(route):
            faults.append(route.request.url)
            await route.abort()

        await context.route(
            lambda url: not url.startswith(("http://127.0.0.1:", "http://localhost:")), refuse
        )
        page.on("pageerror", faults.append)
        yield page
        await browser.close()
        assert faults == []
