import re
from dataclasses import fields

from fairseq_asada import plugins
from fairseq_asada.cli.main import COMMANDS, build_parser
from fairseq_asada.networks.architectures import ALL_ARCHITECTURES
from fairseq_asada.pipeline.presets import PRESETS
from fairseq_asada.pipeline.recipes import RECIPES
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
MANUAL = "".join(page.read_text() for page in PAGES)


def test_the_manual_has_every_flag():
    configs = [config for _, config in ALL_ARCHITECTURES.values()] + [
        plugins.adversarial_titling.TitlingConfig,
        plugins.domain_adversarial.DomainAdversarialConfig,
        plugins.domain_mixing.DomainMixingConfig,
    ]
    names = {field.name for config in configs for field in fields(config) if field.metadata}
    flags = {f"--{name.replace('_', '-')}" for name in names - {"data"}}
    (commands,) = build_parser()._subparsers._group_actions
    for name in COMMANDS:
        flags |= set(commands.choices[name]._option_string_actions) - {"-h", "--help"}
    assert sorted(flags - set(re.findall(r"--[\w-]+", MANUAL))) == []


def test_the_manual_names_every_recipe_preset_and_architecture():
    in_code_font = set(re.findall(r"`(\w+)`", MANUAL))
    assert sorted({*RECIPES, *PRESETS, *ALL_ARCHITECTURES} - in_code_font) == []


def test_the_layout_names_every_package():
    packages = {path.parent.name for path in ROOT.glob("fairseq_asada/*/__init__.py")}
    listed = re.findall(r"^  (\w+)/ ", (ROOT / "docs/code.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(packages)


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
