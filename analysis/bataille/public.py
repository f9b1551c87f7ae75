"""Every name that `bataille` exports."""

from bataille.cases.lines import BadLine
from bataille.cases.options import DealOptions, FileOptions
from bataille.commands.app import app
from bataille.commands.catalogue import catalogue
from bataille.commands.census import census, vary_census
from bataille.commands.census.answer import Census, CensusRow, Intervals
from bataille.commands.check import check, check_file, vary_check
from bataille.commands.check.many import ResultArrays, check_many
from bataille.commands.deals import DealsFound, deals
from bataille.commands.diagnose import diagnose
from bataille.commands.diagnose.answer import Diagnosis, Fit, NearestFit, UnprovedFit
from bataille.commands.endless import endless
from bataille.commands.endless.answer import CycleDeal, EndlessDeals, SearchedLap
from bataille.commands.graph import Basin, GraphSummary, graph_summary, state_graph
from bataille.commands.merge import merge
from bataille.commands.odds import odds
from bataille.commands.odds.answer import ExactOdds, Holding, Lead, Odds, Probability, SampledOdds
from bataille.commands.play import Playthrough, play
from bataille.commands.position import Position, position
from bataille.commands.report import Report, report
from bataille.commands.search import search
from bataille.commands.search.answer import Search
from bataille.commands.solve import solve
from bataille.commands.solve.answer import Choice, ChosenSolution, RandomSolution
from bataille.commands.tournament import tournament
from bataille.commands.tournament.answer import Standings, Tournament
from bataille.commands.variant import variant
from bataille.commands.verify import Verification, verify
from bataille.errors import BatailleError
from bataille.formats.catalogue import Entry
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result
from bataille.formats.variations import Variation
from bataille.games.players import TakerView
from bataille.games.rules import Rules
from bataille.games.table import Table
from bataille.playing.estimates import Agreed, Estimate
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Verdict
from bataille.runs.progress import Interrupted, Progress
from bataille.runs.shards import Part
from bataille.saving import NotWrittenError
from bataille.telling.commentary.replay import Move, TurnRecord

__all__ = [
    "Agreed",
    "BadLine",
    "Basin",
    "BatailleError",
    "Census",
    "CensusRow",
    "Choice",
    "ChosenSolution",
    "Count",
    "Cycle",
    "CycleDeal",
    "DealOptions",
    "DealsFound",
    "Diagnosis",
    "EndlessDeals",
    "Entry",
    "Estimate",
    "ExactOdds",
    "FileOptions",
    "Fit",
    "GraphSummary",
    "Holding",
    "Interrupted",
    "Intervals",
    "Lead",
    "Length",
    "Limits",
    "Move",
    "NearestFit",
    "NotWrittenError",
    "Odds",
    "Part",
    "Playthrough",
    "Position",
    "Probability",
    "Progress",
    "Proof",
    "RandomSolution",
    "Report",
    "Result",
    "ResultArrays",
    "RuleOptions",
    "Rules",
    "SampledOdds",
    "Search",
    "SearchedLap",
    "Standings",
    "Table",
    "TakerView",
    "Tournament",
    "TurnRecord",
    "UnprovedFit",
    "Variation",
    "Verdict",
    "Verification",
    "app",
    "catalogue",
    "census",
    "check",
    "check_file",
    "check_many",
    "deals",
    "diagnose",
    "endless",
    "graph_summary",
    "merge",
    "odds",
    "play",
    "position",
    "report",
    "search",
    "solve",
    "state_graph",
    "tournament",
    "variant",
    "vary_census",
    "vary_check",
    "verify",
]
