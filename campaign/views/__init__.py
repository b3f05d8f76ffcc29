"""What the shell, the dashboard and the notebook show, as plain data."""
