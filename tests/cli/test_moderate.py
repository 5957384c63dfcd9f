"""`nightwolf moderate`."""

import asyncio

import pytest

from tests.posting import home_of, join
from tests.running import nightwolf

pytestmark = pytest.mark.anyio


async def test_the_keeper_of_the_data_folder_moderates(server, stack, tmp_path):
    async def moderate(*words, folder=None):
        options = "--server", server.url, "--data-dir", folder or home_of(server)
        done = await asyncio.to_thread(nightwolf, "moderate", *words, *options)
        return done.returncode, done.stdout + done.stderr

    aud, egil = await join(server, stack, "Aud", "Egil")
    post = await egil.boards.start("Strategy", "Title", "Text\nPost 2 by Aud")
    await aud.boards.report(post, "Spam")
    assert await moderate("reports") == (
        0,
        "Post 1 by Egil, on Strategy\n  'Title Text\\nPost 2 by Aud'\n  Aud says: 'Spam'\n",
    )
    assert await moderate("hide", "#1") == (0, "Post 1 is hidden.\n")
    assert (await aud.boards.post(1)).post.writing is None
    assert (await moderate("appoint", aud.wallet.address.lower()))[0] == 0
    await aud.boards.unhide(post)

    assert await moderate("hide", "7") == (1, "Error: There is no such post.\n")
    status, printed = await moderate("reports", folder=tmp_path)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "There is no key at" in printed
