"""From a pile of submissions to marks and reports."""
