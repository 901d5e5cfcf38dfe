"""Compiles the Cython modules. Everything else about the build is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("GISTLINE_BOUNDS_CHECKS") == "1"

extensions = [
    Extension(
        ".".join(path.relative_to("engine").with_suffix("").parts),
        [path.as_posix()],
        # The stable ABI: one wheel a platform serves every Python from 3.11 on.
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        py_limited_api=True,
        extra_compile_args=[] if os.name == "nt" else ["-O3", "-fno-wrapv", "-g" if CHECKED else "-g0"],
    )
    for path in sorted(Path("engine").rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["engine"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"bdist_wheel": {"py_limited_api": "cp311"}, "build_ext": {"parallel": os.cpu_count()}},
)
