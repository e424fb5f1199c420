"""Reports, sanctions and appeals, and the staff's pages."""
