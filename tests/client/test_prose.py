"""Posts as HTML."""

import random
from html.parser import HTMLParser

import pytest

from nightwolf_dashboard.althing.boards.prose import prose
from nightwolf_dashboard.althing.boards.snippets import snippet

TAGS = {"p", "br", "em", "strong", "s", "code", "pre", "ul", "ol", "li", "blockquote", "a", "bdi"}


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def links_in(text):
    return [attributes["href"] for tag, attributes in tags_in(prose(text)) if tag == "a"]


def test_simple_formatting_is_drawn():
    text = "*a* **b** ~~c~~ `<d>`\ne\n\n> f\n\n- g\n\n3. h\n\n```sought\n<i>\n```"
    assert prose(text).replace("\n", "") == (
        "<p><em>a</em> <strong>b</strong> <s>c</s> <code>&lt;d&gt;</code><br>e</p>"
        '<blockquote><p>f</p></blockquote><ul><li>g</li></ul><ol start="3"><li>h</li></ol>'
        "<pre><code>&lt;i&gt;</code></pre>"
    )


@pytest.mark.parametrize(
    ("text", "href", "host"),
    [
        ("[bank.com](https://Evil.org/x 'title')", "https://Evil.org/x", "evil.org"),
        (
            "See (https://example.org/a_(b)?c=1&d).",
            "https://example.org/a_(b)?c=1&d",
            "example.org",
        ),
        ("<https://example.org:8080>", "https://example.org:8080", "example.org"),
        ("https://аpple.com", "https://xn--pple-43d.com", "xn--pple-43d.com"),
        ("![alt](http://example.org/a.png)", "http://example.org/a.png", "example.org"),
        ("[https://a.org](https://b.org)", "https://b.org", "b.org"),
        ("https://a.org/__init__.py, or", "https://a.org/__init__.py", "a.org"),
        ("**https://a.org/x**", "https://a.org/x", "a.org"),
    ],
)
def test_a_link_shows_its_true_host(text, href, host):
    assert links_in(text) == [href]
    assert f'</a> <bdi class="host">{host}</bdi>' in prose(text)


@pytest.mark.parametrize(
    "address",
    [
        *("?queue", "/?hall", "#top", "//example.org", "", "javascript:alert(1)", "data:,x"),
        *("mailto:a@example.org", "https://good.org@evil.org", "https://good.org\\@evil.org"),
        *("http://127.0.0.1:8513/?queue", "http://localhost:8513", "http://0x7f.1", "http://[::1]"),
    ],
)
def test_other_addresses_stay_text(address):
    assert links_in(f"[here]({address}) {address}") == []


@pytest.mark.parametrize("unit", ["[", "*a ", "> ", "- ", "1. ", "`a``", "[a](", "a\n", "http://"])
def test_a_thicket_of_marks_is_shown_whole_as_it_was_typed(unit):
    text = f"{unit * (4_990 // len(unit))}end"
    assert prose(text).startswith('<p class="as-typed">')
    assert prose(text).endswith("end</p>")


@pytest.mark.parametrize("unit", ["> ", "- ", "[", "*"])
def test_nothing_is_lost_however_deep_it_lies(unit):
    assert all("end" in prose(f"{unit * depth}end") for depth in range(40))


def test_no_mixture_of_marks_gives_other_html():
    pieces = [*"*_`[]()<>!\"'\\\n &#-~", "```", "http://a.org", "<b x>", "\u202e", "&#8238;", "1."]
    chance = random.Random(0)
    for _ in range(3_000):
        html = prose("".join(chance.choices(pieces, k=25)))
        assert "\u202e" not in html
        for tag, attributes in tags_in(html):
            assert tag in TAGS
            assert attributes.keys() <= {"href", "target", "rel", "class", "start"}
            assert attributes.get("class") in (None, "host", "as-typed")
            assert attributes.get("href", "http://a.org").startswith("http://a.org")


def test_a_snippet_marks_what_was_found_and_stays_text():
    text = f"{'x ' * 50}**<b>Þórdís</b>** & {'y ' * 50}"
    assert snippet(text, ["thor"]) == (
        f"… {'x ' * 8}<mark>&lt;b&gt;Þórdís&lt;/b&gt;</mark> &amp; {'y ' * 30}…"
    )
