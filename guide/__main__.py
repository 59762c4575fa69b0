"""Starts the `guide` command."""

import gc
import os
import sys


def main() -> None:
    # Start-up makes many objects and frees almost none, so collecting as often as usual only slows it.
    gc.set_threshold(200_000)
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        from guide.ui import cli

        cli.main()
    except KeyboardInterrupt:  # click handles it only once a command is running
        sys.exit("\nAborted!")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
