"""Every request that the server knows."""

from server.live.audit_requests import (
    AskExport,
    AskReport,
    AskRewindPreview,
    AskTimeline,
    AskVerdict,
    Fork,
    Import,
)
from server.live.requests import (
    AskActions,
    AskHistory,
    AskLinks,
    AskQr,
    AskScenarios,
    AskTables,
    AskView,
    Check,
    Create,
    Join,
    Ping,
    SendCommand,
    Upload,
)

Request = (
    Ping
    | Join
    | SendCommand
    | AskView
    | AskHistory
    | AskActions
    | AskLinks
    | AskQr
    | Create
    | AskTables
    | AskScenarios
    | Upload
    | Check
    | AskTimeline
    | AskRewindPreview
    | Fork
    | Import
    | AskExport
    | AskVerdict
    | AskReport
)
