"""What axe-core finds in the way of a keyboard, a screen reader or weak eyes."""

from pathlib import Path

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_LOOK = """async () => {
  const roots = [...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? []);
  const moving = [document, ...roots].flatMap((root) => root.getAnimations());
  await Promise.allSettled(moving.map((each) => each.finished));
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


async def barriers(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE.read_text())
    return await page.evaluate(_LOOK)
