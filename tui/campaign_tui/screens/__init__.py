"""The dashboard's four screens."""
