from bataille.cli.main import build_app


def command(name, *arguments, **options):
    """Run a command in this process, so that its errors are raised. `csv=True` stands for `--csv`."""
    words = [name, *map(str, arguments)]
    for option, value in options.items():
        flag = "--all" if option == "all_deals" else f"--{option}"
        values = value if isinstance(value, list) else [value]
        words += [flag if each is True else f"{flag}={each}" for each in values]
    build_app([name])(words, standalone_mode=False)
