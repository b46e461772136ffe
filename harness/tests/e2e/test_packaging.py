"""What `cmake --install` gives: its files, and a man page and completion that match the binary."""

import json
import re
import subprocess

import pytest

from support import BUILD


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True, stdout=subprocess.DEVNULL)
    return folder


def installed(prefix, *arguments):
    command = [prefix / "bin/clconform", *arguments]
    return subprocess.run(command, cwd="/", check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def options(prefix):
    found = set(re.findall(r"^  (--[a-z-]+)", installed(prefix, "--help"), re.MULTILINE))
    assert "--all-devices" in found
    return found


@pytest.fixture(scope="module")
def commands(prefix):
    section = re.search(r"^Commands.*?\n\n", installed(prefix, "--help"), re.MULTILINE | re.DOTALL)[0]
    found = set(re.findall(r"^  (\w+)", section, re.MULTILINE))
    assert "devices" in found
    return found


def completions(prefix, typed):
    script = 'source "$1"; COMP_LINE=$3 COMP_POINT=${#3}; _clconform "$2"; echo "${COMPREPLY[@]}"'
    files = [prefix / "share/bash-completion/completions/clconform", prefix / "bin/clconform"]
    command = ["bash", "-c", script, "bash", *files, f"clconform {typed}"]
    return set(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split())


def test_the_installed_cases_schema_and_licence_are_there(prefix):
    data = prefix / "share/clconform"
    assert set(installed(prefix, "list").split()) <= set(installed(prefix, "list", data / "cases").split())
    assert list((data / "kernels").rglob("*.cl"))
    assert json.loads((data / "case.schema.json").read_text()) == json.loads(installed(prefix, "schema"))
    assert "Permission is hereby granted" in (prefix / "share/doc/clconform/copyright").read_text()


def test_the_man_page_has_an_entry_for_each_command_and_option_and_no_other_option(prefix, options, commands):
    page = (prefix / "share/man/man1/clconform.1").read_text().replace("\\-", "-")
    entries = set(re.findall(r"^\.TP\n\.B[IR]? (\S+)", page, re.MULTILINE))
    assert {entry for entry in entries if entry.startswith("--")} == options
    assert commands <= entries


def test_completion_offers_every_command_and_option(prefix, options, commands):
    assert completions(prefix, "") == commands
    assert completions(prefix, "--") == options
    assert completions(prefix, "diff --") == {"--help", "--version"}


def test_completion_offers_values(prefix):
    assert completions(prefix, "--profile q") == {"quick"}
    assert completions(prefix, "--seed ") == set()
    assert completions(prefix, "--filter sca") == {"scan/"}
    ids = installed(prefix, "list", "--profile", "full", "--filter", "*/size=786437").split()
    assert "786437" in completions(prefix, f"--filter {ids[0][:-1]}")
