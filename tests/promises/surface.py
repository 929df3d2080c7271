"""The command line and the Python interface, as a list of facts that must stay true."""

import inspect

import typer

import errante
from errante.cli.app import app
from server.scenarios.bundled import bundled_names


def command_line():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"errante {name}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for position, _ in enumerate(arguments, start=1):
            yield f"errante {name} takes argument {position}"
        for parameter in command.params:
            if parameter.required:
                yield f"errante {name} requires {parameter.opts[0]}"
            if parameter not in arguments:
                yield from (f"errante {name} {flag}" for flag in parameter.opts)
            if parameter.envvar:
                yield f"errante {name} reads {parameter.envvar}"


def parameters_of(place, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        by_position = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        yield f"{place} takes {parameter.name}" + (f" at {position}" if by_position else "")
        if parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            yield f"{place} requires {parameter.name}"


def python_interface():
    for name in errante.__all__:
        yield name
        exported = getattr(errante, name)
        yield from (f"{name}.{field}" for field in getattr(exported, "__annotations__", {}))
        for member, function in vars(exported).items():
            if inspect.isfunction(function) and (member == "__init__" or member[0] != "_"):
                yield f"{name}.{member}"
                yield from parameters_of(f"{name}.{member}", function)


def facts():
    scenarios = (f"bundled scenario {name}" for name in bundled_names())
    return sorted({*command_line(), *python_interface(), *scenarios})


def broken(released, current):
    """Facts that are no longer true, and new demands on what was already there."""
    demands = [fact for fact in set(current) - set(released) if " requires " in fact]
    on_released = [fact for fact in demands if fact.partition(" requires ")[0] in released]
    gone = [fact for fact in set(released) - set(current) if " requires " not in fact]
    return sorted(gone + on_released)
