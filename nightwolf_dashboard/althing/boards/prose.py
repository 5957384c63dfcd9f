"""A post as HTML: a little Markdown, which can fetch nothing and pass for nothing."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from nightwolf_client.althing.posts import UNRULY

_MARK = re.compile(r"[\n!#$%&*+\-:<=>@\[\\\]^_`{}~]|\d[.)]")
_MOST_MARKS, _MOST_BRACKETS = 600, 40
"""The parser's time goes by these. A post with more is shown as it was typed."""
_DEEPEST = 16
_PUBLIC = re.compile(
    r"https?://((?:[a-z0-9-]+\.)+(?:[a-z]{2,}|xn--[a-z0-9-]+))(?::\d{1,5})?(?:[/?#]|$)",
    re.IGNORECASE | re.ASCII,
)
"""A named host and no user. The dashboard answers to bare addresses alone, so none leads to it."""
_SCHEME = re.compile("https?$", re.IGNORECASE)
_AFTER_SCHEME = re.compile(r"://(?:[^\s<>()\"]|\([^\s<>()]*\))+(?<![.,;:!?'*_~\]\u2019”»])")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return _PUBLIC.match(url) is not None


@lru_cache(maxsize=512)
def prose(text: str) -> Markup:
    text = UNRULY.sub("", text)
    if len(_MARK.findall(text)) <= _MOST_MARKS and text.count("[") <= _MOST_BRACKETS:
        tokens = _parser.parse(text)
        # What lies deeper than the parser goes would be left out.
        if all(token.level < _DEEPEST - 1 for token in tokens):
            return Markup(_parser.renderer.render(tokens, _parser.options, {}))  # noqa: S704
    return Markup('<p class="as-typed">{}</p>').format(text)


def _link_bare_address(state: StateInline, is_silent: bool) -> bool:
    """The parser stops at the colon, with the scheme among its pending text."""
    if is_silent or state.linkLevel or not (scheme := _SCHEME.search(state.pending[-5:])):
        return False
    rest = _AFTER_SCHEME.match(state.src, state.pos, state.posMax)
    if not rest or not _parser.validateLink(href := _parser.normalizeLink(scheme[0] + rest[0])):
        return False
    state.pending, state.pos = state.pending.removesuffix(scheme[0]), rest.end()
    state.push("link_open", "a", 1).attrs = {"href": href}
    state.push("text", "", 0).content = scheme[0] + rest[0]
    state.push("link_close", "a", -1)
    return True


def _open_link(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
    if not (href := escape(tokens[at].attrs["href"])):  # The parser lets an empty one pass.
        return "["
    return f'<a href="{href}" target="_blank" rel="noopener noreferrer nofollow ugc">'


def _close_link(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """With its true host, in ASCII, in a form that no post can write."""
    opening = next(token for token in reversed(tokens[:at]) if token.type == "link_open")
    found = _PUBLIC.match(str(opening.attrs["href"]))
    return f'</a> <bdi class="host">{found[1].lower()}</bdi>' if found else "]()"


def _fence(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """The default would take a class from the post."""
    return f"<pre><code>{escape(tokens[at].content)}</code></pre>\n"


_parser = _Parser("zero", {"breaks": True, "maxNesting": _DEEPEST})
_parser.enable(["list", "blockquote", "fence", "newline", "escape"])
_parser.enable(["backticks", "emphasis", "strikethrough", "link"])
_parser.inline.ruler.push("bare_address", _link_bare_address)
_parser.add_render_rule("link_open", _open_link)
_parser.add_render_rule("link_close", _close_link)
_parser.add_render_rule("fence", _fence)
