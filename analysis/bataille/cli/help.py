"""How `--help` is laid out: the common options first, and the others by what they are about."""

from typing import Any

from typer.core import TyperArgument, TyperGroup

from bataille.games.rules import CorseRules, Rules, WarRules

_REFLEXES = [name for name, option in CorseRules.options().items() if option.needs]
_PANELS = {
    "Rules": ["rules", *Rules.options()],
    "Rules of War (each changes the preset)": WarRules.options(),
    "Reflexes in Bataille Corse (one value, or one for each seat)": _REFLEXES,
    "Rules of the Corse family (each changes the preset)": CorseRules.options(),
    "Limits": ["turns", "minutes", "pace", "max-turns", "no-period"],
    "Reading deals": ["column", "counted", "dealt", "top", "encoding", "names"],
    "Output": ["lang", "json", "csv", "separator", "plot", "final", "latex"],
    "Long runs": ["workers", "run", "scheduler", "shard", "population"],
}
"""An option goes in the first that names it. A command's other options are its main ones."""
_SHOWN = sorted(_PANELS, key=lambda title: ("Corse" in title) + ("Reflexes" in title))
"""The Corse family's many options come last."""


class PlainHelp:
    """Help without Python's types, and with each default in the option's own words."""

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            name = param.opts[0].removeprefix("--")
            param.show_default = False
            param.rich_help_panel = next((title for title, names in _PANELS.items() if name in names), None)
            if isinstance(param, TyperArgument) or param.is_flag:
                # typer has no setting for this column.
                vars(param)["display_type_rich"] = lambda ctx: None
        return sorted(params, key=lambda param: [None, *_SHOWN].index(param.rich_help_panel))


class Commands(PlainHelp, TyperGroup):
    pass
