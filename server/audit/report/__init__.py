"""A recap of a game to share: one HTML page, and the rolls as CSV."""

from server.audit.report.page import report_html
from server.audit.report.rolls import rolls_csv

__all__ = ["report_html", "rolls_csv"]
