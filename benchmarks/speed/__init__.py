"""Times every feature through every interface, beside its peers in the same run."""
