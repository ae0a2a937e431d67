import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.text.prose import split_sentences

MARKUP = {
    "markdown": (
        "The **lift** stops at [floor 3](https://example.com/a) in `auto` mode.",
        "The lift stops at floor 3 in auto mode.",
    ),
    "struck out": ("The gate is ~~open~~ locked at night.", "The gate is locked at night."),
    "html": (
        "<div><style>p{color:red}</style><p>The&nbsp;tap\nleaks &amp; drips.</p></div>",
        "The tap leaks & drips.",
    ),
    "charset": ('<html><meta charset="windows-1252"><p>Le café fuit.</p>', "Le café fuit."),
    "deep": ("<div>" * 999 + "The tap leaks." + "</b>" * 999, "The tap leaks."),
    "folded settings": (
        "The tap leaks all night.\n\n<details><summary>Plugins (2)</summary>\n\n"
        "Name|Author\n---|---\nnotes|not\n\n</details>",
        "The tap leaks all night.",
    ),
    "folded report": (
        "See my report.\n\n<details><summary>Browser crashes (1)</summary>\n\n"
        "The tap leaks all night.\n\n</details>",
        "See my report.\nThe tap leaks all night.",
    ),
    "quoted error": (
        "When I press the key it says:\n\n> TypeError: cannot read the name of a tab",
        "When I press the key it says:\nTypeError: cannot read the name of a tab",
    ),
    "reference": (
        "Resolves https://example.com/issues/12\n\nSee also #13\n\nThe tap leaks all night.",
        "The tap leaks all night.",
    ),
    "help desk": (
        "Your request (#31) has been updated. To add more comments, reply to this email.\n\n"
        "Kim Lee, Mar 4, 2024, 09:14 PST\n\nThe tap leaks all night.\n\nDelivered by Deskly",
        "The tap leaks all night.",
    ),
    "trac reply": (
        "Replying to [comment:3 kim]:\n> Is it the pipe?\n\nThe tap leaks all night.",
        "The tap leaks all night.",
    ),
    "moved comment": (
        "The tap leaks all night.\n\n_Originally posted by @kim in https://example.com/1_",
        "The tap leaks all night.",
    ),
    "hidden": ('<div style="display:none">Preview</div><p>The tap leaks.</p>', "The tap leaks."),
    "power": ("<p>It fails above 10<sup>6</sup> rows.</p>", "It fails above 10^6 rows."),
    "escaped html": ("&lt;p&gt;The tap leaks all night.&lt;/p&gt;", "The tap leaks all night."),
    "jira": (
        "h3. Description\n{color:red}Saving{color} a _draft_ in {{Editor}} loses [tags|http://x.example]"
        " [~owner]\n!shot.png|thumbnail!\n{noformat}\nx = 1;\n{noformat}",
        "Saving a draft in Editor loses tags",
    ),
    "jira list": (
        "h2. Problem\nSearch is slow.\nh2. Steps\n# Open the search page\n# Type a word in it",
        "Search is slow.\nOpen the search page\nType a word in it",
    ),
    "trac": (
        "== Description ==\nThe '''admin''' page is blank.[[BR]]\n{{{\n#!python\nx = f(1)\n}}}",
        "The admin page is blank.",
    ),
    "redmine": (
        'h1. Summary\n\nThe "wiki":https://example.com/w drops @page_id@ on save.\n'
        '<pre><code class="ruby">\nputs page.id\n</code></pre>',
        "The wiki drops page_id on save.",
    ),
    "slack": (
        "<!here> :fire: *deploys* to <#C01AB|prod> hang :eyes::eyes:",
        "deploys to prod hang",
    ),
    "slack block": (
        "deploys hang again ```step 1/4\nstep 2/4``` since the upgrade",
        "deploys hang again\nsince the upgrade",
    ),
    "discord": ("<@123456> the bot skips songs <:sad:98765>", "the bot skips songs"),
    "bbcode": (
        "[quote=a]Try a restart.[/quote]My [b]router[/b] still drops calls.",
        "My router still drops calls.",
    ),
    "thought": ("<think>Let me see.</think>Why is the oven cold?", "Why is the oven cold?"),
    "half a thought": ("Let me see.\n</think>\nWhy is the oven cold?", "Why is the oven cold?"),
    "excel": ("The scale drifts._x000D_\nIt is new._x000D_", "The scale drifts.\nIt is new."),
    "colours": ("\x1b[31mThe fan is\u200b loud.\x1b[0m\r\n", "The fan is loud."),
    "long address": (
        "The feed is empty, see https://example.com/" + "a/" * 30,
        "The feed is empty, see",
    ),
    "pointer": (
        "More at https://example.com/" + "a/" * 30 + "\n\nIt leaks a lot.",
        "It leaks a lot.",
    ),
    "short address": (
        "https://example.com/login?next=1 returns 502",
        "example.com/login returns 502",
    ),
    "picture": ('<img width="90" alt="Torn label" src="https://example.com/1.png">', "Torn label"),
    "comment": ("<!-- Tell us more -->", "Tell us more"),
    "twice": ("The bell is mute.\n\nThe bell is mute.", "The bell is mute."),
    "wrapped": ("The spare key is\nnot in the box.", "The spare key is not in the box."),
    "wrapped sign": ("The share of errors must be\n<5%", "The share of errors must be <5%"),
    "escaped breaks": (r"The tap leaks.\n\nThanks", "The tap leaks."),
    "denied list": ("Do not:\n- use the lift\n- run", "Do not: use the lift\nDo not: run"),
    "denying heading": ("## Not covered\n1. Theft", "Not covered: Theft"),
    "nothing": (" \n", ""),
}


@pytest.mark.parametrize(("text", "expected"), MARKUP.values(), ids=MARKUP)
def test_markup(text, expected):
    assert Cleaner().clean(text) == expected


@pytest.mark.parametrize("beside", ["", "\n\n```\nx = 1;\n```"], ids=["plain", "in Markdown"])
@pytest.mark.parametrize(
    "text",
    [
        "It hangs when n != 0 and a<b or c>d.",
        "Loss is <2% for 3 - 7 days at -0.5 °C, or ~4% at ~20 °C.",
        "Both a*b and c*d overflow, as do 2**31 and 2**63 and x*(y+1)*z.",
        "Files like *.tmp and *.bak are not skipped.",
        "__init__ never sets _cache or max_retry_count.",
        "List<String> is not a Map<K, V>.",
        "<div> is wider than its parent.",
        "The <br> tag is shown as text.",
        r"C:\Users\Public\_old and \\server\share are not found.",
        ">50 users are locked out.",
        "> 5% of calls are dropped.",
        "404. That is all the page says.",
        "@media rules are ignored in print.",
        "WARNING: the lift is not safe to use.",
        "Error: the coupon is not valid for this shop.",
        "x = 0 makes the solver divide by zero.",
        "return codes are not checked by the installer",
        "Hello world, compiled with -O2, prints nothing.",
        "Hey not working, please fix",
        "Is the bridge open? No.",
        "The check is on hold.",
        "Thanks for your reply, but the refund never came.",
        "To unsubscribe I have to log in, which fails.",
        "Not working: export\nWorking: import",
        "Allowed: small dogs on a lead\nForbidden: cats of any size",
        "Do not order:\nthe blue toner",
        "Meeting at 10:30\nThe room has changed.",
        "The ratio 1:2:3 and std::vector::at are not affected.",
        "打印机无法连接。重启也没有用！",
        "ログインできません。パスワードは正しいです。",
        "الطابعة لا تعمل. هل يمكن إصلاحها؟",
        "प्रिंटर काम नहीं कर रहा है। कृपया देखें।",
    ],
)
def test_meaning_stays_as_written(text, beside):
    assert Cleaner().clean(text + beside) == text


@pytest.mark.parametrize(
    "sentences",
    [
        ["It broke.", "Why?", "Nobody knows!"],
        ["Use v1.2, e.g. on Jan. 5, as in Fig. 3.", "It works."],
        ["1. Open it.", "No.", "See No. 5."],
        ['It said "stop."', "Then it did."],
        ["坏了。", "为什么？"],
        [],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
