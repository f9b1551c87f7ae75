import sys


def run() -> None:
    # The imports take a moment, and Ctrl-C during them must show no traceback either.
    try:
        from bataille.commands import terminal

        try:
            terminal.spell_out_for_narrow_consoles()
            terminal.choose_language(terminal.language_asked(sys.argv[1:]))
            from bataille.cli.main import main

            main()
        except Exception as error:
            terminal.leave_after(error)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    run()
