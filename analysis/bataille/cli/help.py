"""How `--help` is laid out: the common options first, and the others by what they are about."""

from typing import Any

from typer.core import TyperArgument, TyperGroup

from bataille.games.rules import OPTIONS, PRESETS, CorseRules, Rules, WarRules

_CORSE_OPTIONS = [name for name in CorseRules.options() if name not in Rules.options()]
_PANELS = {
    "Rules": ["rules", *Rules.options()],
    "Rules of War (each changes the preset)": WarRules.options(),
    "Rules of the Corse family (each changes the preset)": [
        name for name in _CORSE_OPTIONS if not OPTIONS[name].needs
    ],
    "Reflexes in Bataille Corse (one value, or one for each seat)": _CORSE_OPTIONS,
    "Limits": ["turns", "max-turns", "no-period"],
    "Output": ["lang", "json", "csv", "separator", "plot", "final", "latex"],
    "Reading deals": ["column", "counted", "dealt", "top", "encoding"],
    "Long runs": ["workers", "run", "scheduler", "shard", "population"],
}
"""An option goes in the first panel that names it. A command's other options are its main ones."""
_COMMAND_PANELS = {
    "Start here": ["app", "check", "play", "odds"],
    "Exercises and handouts": ["deals", "diagnose", "report", "catalogue"],
}
"""Any other command goes under "Research"."""


class PlainHelp:
    """Help without Python's types, and with each default in the option's own words."""

    epilog: str | None
    _shows_corse = False

    def choose_family(self, ctx: Any, words: list[str]) -> None:
        """The Corse family's many options are shown only to somebody who has named one of its games."""
        named = {word.strip().lower().removeprefix("--") for word in words}
        self._shows_corse = any(PRESETS[name].has_leader for name in named & PRESETS.keys())
        self._shows_corse |= not named.isdisjoint(_CORSE_OPTIONS)
        if not self._shows_corse and any(param.name == "slaps" for param in self.get_params(ctx)):
            self.epilog = f"For slaps, demands and reflexes: {ctx.command_path} --rules corse --help"

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            name = param.opts[0].removeprefix("--")
            param.show_default = False
            param.hidden = name in _CORSE_OPTIONS and not self._shows_corse
            param.rich_help_panel = next((title for title, names in _PANELS.items() if name in names), None)
            if isinstance(param, TyperArgument) or param.is_flag:
                # typer has no setting for this column.
                vars(param)["display_type_rich"] = lambda ctx: None
        return sorted(params, key=lambda param: [None, *_PANELS].index(param.rich_help_panel))


class Commands(PlainHelp, TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if command := super().get_command(ctx, cmd_name):
            titles = (title for title, names in _COMMAND_PANELS.items() if cmd_name in names)
            vars(command)["rich_help_panel"] = next(titles, "Research")
        return command
