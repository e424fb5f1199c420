"""What happens because time passes: alarms, the sweep, presence and outages."""
