"""Metadata is in pyproject.toml. This ships examples/ inside the package, for `run` to call."""

from setuptools import find_packages, setup

setup(
    packages=[
        *find_packages(include=["fairseq_asada*"]),
        "fairseq_asada.examples",
        "fairseq_asada.examples.presets",
    ],
    package_dir={"fairseq_asada.examples": "examples"},
    package_data={"": ["*.sh", "*.yaml", "*.html", "*.txt", "py.typed"]},
)
