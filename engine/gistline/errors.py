"""The exceptions that carry a message meant for users."""


class GistlineError(ValueError):
    """The request cannot be met. The message names the cause in one line."""


class ModelUnavailableError(GistlineError):
    """The entailment model is not on this machine and could not, or may not, be fetched."""
