"""Every name that `bataille` exports."""

from bataille.api.catalogue import catalogue
from bataille.api.census import census
from bataille.api.check import check, check_file
from bataille.api.endless import endless
from bataille.api.graph import graph_summary, state_graph
from bataille.api.odds import odds
from bataille.api.play import Playthrough, play
from bataille.api.report import Report, report
from bataille.api.search import search
from bataille.api.solve import solve
from bataille.api.tournament import tournament
from bataille.api.verify import verify
from bataille.deals.lines import BadLine
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census, Intervals
from bataille.explore.check.verification import Verification
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.answer import Search
from bataille.formats.catalogue import Entry
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.graphs.summary import Basin, GraphSummary
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Verdict
from bataille.reports.commentary.records import Move, TurnRecord
from bataille.runs.progress import Interrupted, Progress
from bataille.saving import NotWrittenError
from bataille.theory.estimates import Estimate
from bataille.theory.odds.answer import ExactOdds, Holding, Lead, Odds, Probability, SampledOdds
from bataille.theory.solve.answer import Choice, ChosenSolution, RandomSolution
from bataille.theory.tournament.answer import Standings, Tournament

__all__ = [
    "BadLine",
    "Basin",
    "BatailleError",
    "Census",
    "Choice",
    "ChosenSolution",
    "Count",
    "Cycle",
    "EndlessDeals",
    "Entry",
    "Estimate",
    "ExactOdds",
    "GraphSummary",
    "Holding",
    "Interrupted",
    "Intervals",
    "Lead",
    "Length",
    "Limits",
    "Move",
    "NotWrittenError",
    "Odds",
    "Playthrough",
    "Probability",
    "Progress",
    "Proof",
    "RandomSolution",
    "Report",
    "Result",
    "RuleOptions",
    "Rules",
    "SampledOdds",
    "Search",
    "Standings",
    "Tournament",
    "TurnRecord",
    "Verdict",
    "Verification",
    "catalogue",
    "census",
    "check",
    "check_file",
    "endless",
    "graph_summary",
    "odds",
    "play",
    "report",
    "search",
    "solve",
    "state_graph",
    "tournament",
    "verify",
]
