"""The `hydrospanner` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from host import config
from host.config import ConfigError
from host.run import run
from host.terminal import print_odds, print_roll
from rules.dice.notation import Expression, against, parse
from rules.dice.weg import WildOne
from rules.refusal import Refusal
from storage.database import StorageError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        options.act(options)
    except (ConfigError, StorageError, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("hydrospanner", description="A Discord dice-and-rules bot for the workshop.")
    commands = parser.add_subparsers(required=True, metavar="command")

    command = commands.add_parser("run", help="run the bot on Discord")
    command.add_argument("--config", type=Path, help=f"the config file (default: {config.DEFAULT_PATH})")
    command.set_defaults(act=lambda options: asyncio.run(run(config.load(options.config))))

    command = commands.add_parser("demo", help="play in a browser, with no token")
    command.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    command.set_defaults(act=_demo)

    dice = argparse.ArgumentParser(add_help=False)
    dice.add_argument("dice", nargs="+", help="such as 1d20+5 or 4D+2; quote it if it has ; ! # < > * or parentheses")
    dice.add_argument("--vs", help="a target: a number, or a level such as difficult")
    dice.add_argument(
        "--wild-one", type=WildOne, choices=WildOne, default=WildOne.ADDS, help="what a wild 1 does (default: adds)"
    )

    command = commands.add_parser("roll", parents=[dice], help="roll dice")
    command.set_defaults(act=lambda options: print_roll(_expression(options), options.wild_one))

    command = commands.add_parser("odds", parents=[dice], help="show the chances of a roll")
    command.add_argument("--chart", type=Path, metavar="FILE", help="also save the chart, as a PNG")
    command.set_defaults(act=lambda options: print_odds(_expression(options), options.wild_one, options.chart))
    return parser


def _expression(options: argparse.Namespace) -> Expression:
    return against(parse(" ".join(options.dice)), options.vs)


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise ConfigError('The demo is an extra. In the project\'s folder, install it with: pip install ".[demo]"')
    from host.demo import demo

    asyncio.run(demo(options.port, open_browser=not options.no_browser))
