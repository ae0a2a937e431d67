import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.cleaning.machine import is_machine_made

MATTER = "The import stops halfway."


def lines(template, count=8):
    return "\n".join(template.format(number) for number in range(count))


# Each with the message that is taken from it.
OUTPUT = {
    "python": (
        'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    main()\n'
        '  File "a.py", line 9, in main\n    assert row in rows\nValueError: row 7 has no date',
        "ValueError: row 7 has no date",
    ),
    "java": (
        'Exception in thread "main" java.lang.IllegalStateException: pool is closed\n'
        "\tat org.example.Pool.take(Pool.java:41)\n\t... 12 more",
        "IllegalStateException: pool is closed",
    ),
    "javascript": (
        "Uncaught TypeError: rows.map is not a function\n    at load (app.js:10:5)\n"
        "    at async Promise.all (index 0)",
        "TypeError: rows.map is not a function",
    ),
    "c sharp": (
        "System.IO.IOException: The file is in use.\n"
        r"   at Shop.Import.Run(String path) in C:\src\Import.cs:line 20",
        "IOException: The file is in use.",
    ),
    "go": (
        "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.load(0x0)\n"
        "\t/src/main.go:12 +0x1d\nexit status 2",
        "assignment to entry in nil map",
    ),
    "rust": (
        "error[E0382]: use of moved value\n --> src/main.rs:4:5\n  |\n4 |     load(rows);",
        "use of moved value",
    ),
    "ruby": (
        "app/load.rb:4:in 'run': undefined method 'size' for nil (NoMethodError)\n"
        "\tfrom app/main.rb:9:in 'call'",
        "undefined method 'size' for nil (NoMethodError)",
    ),
    "compiler": (
        "load.c:7:3: error: unknown type name row\n    7 |   row r;\n      |   ^~~",
        "unknown type name row",
    ),
    "log": (
        lines("2026-05-04 09:00:0{} INFO [main] the batch is read")
        + "\n2026-05-04 09:00:09 ERROR [main] org.example.Load - rows.csv not found",
        "rows.csv not found",
    ),
    "syslog": ("May  4 09:00:01 box loader[81]: cannot open the spool", "cannot open the spool"),
    "json log": (
        lines('{{"level":"info","msg":"read batch {}"}}')
        + '\n{"level":"error","msg":"disk is full"}',
        "disk is full",
    ),
    "android": (
        "D/Loader( 81): start\nE/Loader( 81): cursor window is full",
        "cursor window is full",
    ),
    "weak error": ("[ 10%] a.o\n[ 20%] b.o failed.", ""),
    "no error": ("2026-05-04 09:00:09 INFO finished with no errors, 0 failed", ""),
    "access log": (lines('10.0.0.{} - - [04/May/2026:09:00:00] "GET / HTTP/1.1" 200 5'), ""),
    "own format": (lines("Copied batch {} to the archive"), ""),
    "python code": (
        "def load(rows):\n    try:\n        return parse(rows, strict)\n"
        "    except Exception as e:\n        print(e)",
        "",
    ),
    "c code": (
        "#include <stdio.h>\nint main(void) {\n  // read all of the rows\n  return 0;\n}",
        "",
    ),
    "sql": ("SELECT id, name FROM rows\nWHERE id > 7\nORDER BY name;", ""),
    "json": ('{\n  "name": "the first of the rows",\n  "size": 7\n}', ""),
    "shell": ("$ loader --all\n$ echo $?\n1", ""),
}


@pytest.mark.parametrize(
    "layout",
    ["{prose}\n{output}", "{output}\n\n{prose}", "```\n{output}\n```\n{prose}"],
    ids=["after", "before", "fenced"],
)
@pytest.mark.parametrize(("output", "message"), OUTPUT.values(), ids=OUTPUT)
def test_prose_comes_first_and_then_the_error(output, message, layout):
    cleaned = Cleaner().clean(layout.format(prose=MATTER, output=output))
    assert cleaned == f"{MATTER}\n{message}".strip()


@pytest.mark.parametrize("name", ["python", "java", "go", "log", "json log"])
def test_output_alone_gives_its_error(name):
    output, message = OUTPUT[name]
    assert Cleaner().clean(output) == message


def test_prose_is_found_between_long_logs():
    log = lines("2026-05-04 09:00:00 DEBUG read batch {}", 5000)
    assert Cleaner().clean(f"{log}\n{MATTER}\n{log}") == MATTER


def test_fragments_give_way_to_a_sentence():
    settings = "server:\nport: 8080\nmode: fast"
    assert Cleaner().clean(f"{settings}\n\n{MATTER}") == f"{MATTER}\n{settings}"


def test_an_empty_line_is_not_prose():
    assert is_machine_made("")


def test_code_alone_stays():
    assert Cleaner().clean("```\nrows = load(path);\n```") == "rows = load(path);"
