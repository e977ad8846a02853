"""The one path from files to results, on threads or on a cluster."""
