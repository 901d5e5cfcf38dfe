"""Settings, files and summary-source links. Knows neither LSP nor the command line."""
