"""Every name that `bataille` exports."""

from bataille.api.app import app
from bataille.api.catalogue import catalogue
from bataille.api.census import census, vary_census
from bataille.api.check import check, check_file, vary_check
from bataille.api.deals import deals
from bataille.api.diagnose import diagnose
from bataille.api.endless import endless
from bataille.api.graph import graph_summary, state_graph
from bataille.api.many import check_many
from bataille.api.merge import merge
from bataille.api.odds import odds
from bataille.api.play import Playthrough, play
from bataille.api.position import Position, position
from bataille.api.report import Report, report
from bataille.api.search import search
from bataille.api.solve import solve
from bataille.api.tournament import tournament
from bataille.api.variant import variant
from bataille.api.verify import verify
from bataille.cases.lines import BadLine
from bataille.cases.options import DealOptions, FileOptions
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census, CensusRow, Intervals
from bataille.explore.check.arrays import ResultArrays
from bataille.explore.check.verification import Verification
from bataille.explore.diagnose.answer import Diagnosis, Fit, NearestFit, UnprovedFit
from bataille.explore.endless.answer import CycleDeal, EndlessDeals, SearchedLap
from bataille.explore.search.answer import Search
from bataille.explore.to_order.run import DealsFound
from bataille.formats.catalogue import Entry
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result
from bataille.formats.variations import Variation
from bataille.games.rules import Rules
from bataille.graphs.summary import Basin, GraphSummary
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Verdict
from bataille.reports.commentary.records import Move, TurnRecord
from bataille.runs.progress import Interrupted, Progress
from bataille.runs.shards import Part
from bataille.saving import NotWrittenError
from bataille.theory.estimates import Estimate
from bataille.theory.odds.answer import ExactOdds, Holding, Lead, Odds, Probability, SampledOdds
from bataille.theory.players.view import TakerView
from bataille.theory.solve.answer import Choice, ChosenSolution, RandomSolution
from bataille.theory.tournament.answer import Standings, Tournament

__all__ = [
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
