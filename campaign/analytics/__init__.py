"""The DuckDB projection and its reports. Importing this package does not import DuckDB."""
